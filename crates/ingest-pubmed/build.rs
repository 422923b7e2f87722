fn main() -> std::io::Result<()> {
    lncast_fingerprint::emit()
}
