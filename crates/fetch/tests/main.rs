use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::sync::{Arc, Mutex};

use lncast_fetch::{Source, Store};
use tempfile::TempDir;

/// The test vector of FIPS 180-2 for "abc".
const ABC: &str = "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad";

fn reply(status: u16, body: &str) -> String {
    format!(
        "HTTP/1.1 {status} X\r\nContent-Length: {}\r\nConnection: close\r\n\r\n{body}",
        body.len()
    )
}

/// A server that gives these replies in turn, and the ones that it has left.
fn serve(mut replies: Vec<String>) -> (String, Arc<Mutex<Vec<String>>>) {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = format!("http://{}/data.txt", listener.local_addr().unwrap());
    replies.reverse();
    let left = Arc::new(Mutex::new(replies));
    let replies = left.clone();
    std::thread::spawn(move || {
        for mut stream in listener.incoming().flatten() {
            BufReader::new(&stream).lines().map_while(Result::ok).find(String::is_empty);
            let Some(reply) = replies.lock().unwrap().pop() else { return };
            stream.write_all(reply.as_bytes()).ok();
        }
    });
    (address, left)
}

fn source(sha256: Option<&str>, addresses: &[&str]) -> Source {
    Source {
        file: "data.txt".into(),
        sha256: sha256.map(Into::into),
        addresses: addresses.iter().map(|&address| address.into()).collect(),
        ..Source::default()
    }
}

fn store(offline: bool) -> (TempDir, Store) {
    let folder = TempDir::new().unwrap();
    let mirror = folder.path().join("mirror");
    fs::create_dir_all(mirror.join("deep")).unwrap();
    let store = Store {
        harvest: |_, _, _| unreachable!(),
        folder: folder.path().join("cache"),
        mirror: Some(mirror),
        offline,
    };
    (folder, store)
}

#[test]
fn each_address_is_tried_until_one_has_the_checksum() {
    let (missing, _) = serve(vec![reply(404, "")]);
    let (wrong, _) = serve(vec![reply(200, "abd")]);
    let cut_short = reply(200, "abc").replace("abc", "a");
    let (flaky, left) =
        serve(vec![reply(503, ""), cut_short, reply(200, "abc"), reply(200, "abc")]);
    let ((_folder, store), source) = (store(false), source(Some(ABC), &[&missing, &wrong, &flaky]));
    assert_eq!(store.obtain("data", &source).unwrap(), ABC);
    assert_eq!(store.obtain("data", &source).unwrap(), ABC);
    assert_eq!(fs::read(store.path(ABC)).unwrap(), b"abc");
    assert_eq!(left.lock().unwrap().len(), 1);
}

#[test]
fn a_web_page_is_never_taken_for_data() {
    for page in ["<!DOCTYPE html><p>Gone", "\u{feff}\n <HTML>", "<?xml version=\"1.0\"?><html>", ""]
    {
        let ((address, _), (_folder, store)) = (serve(vec![reply(200, page)]), store(false));
        let source = source(None, &[&address]);
        let error = store.obtain("data", &source).unwrap_err().to_string();
        assert!(error.contains(&address), "{error}");
        assert_eq!(store.held("data", &source), None);
    }
}

#[test]
fn the_mirror_is_searched_by_checksum_and_mends_a_damaged_copy() {
    let (address, left) = serve(vec![reply(200, "abc")]);
    let ((folder, store), source) = (store(false), source(Some(ABC), &[&address]));
    fs::write(folder.path().join("mirror/data.txt"), "the right name").unwrap();
    fs::write(folder.path().join("mirror/deep/other"), "abc").unwrap();
    store.obtain("data", &source).unwrap();
    fs::write(store.path(ABC), "ab").unwrap();
    store.obtain("data", &source).unwrap();
    assert_eq!(fs::read(store.path(ABC)).unwrap(), b"abc");
    assert_eq!(left.lock().unwrap().len(), 1);
}

#[test]
fn offline_it_says_where_to_put_the_file_and_finds_it_there() {
    let (address, left) = serve(vec![reply(200, "abc")]);
    let ((_folder, store), source) = (store(true), source(Some(ABC), &[&address]));
    let place = store.folder.join("data").join("data.txt");
    let error = store.obtain("data", &source).unwrap_err().to_string();
    assert!(error.contains(place.to_str().unwrap()) && error.contains(ABC), "{error}");
    assert_eq!(left.lock().unwrap().len(), 1);
    fs::create_dir_all(place.parent().unwrap()).unwrap();
    fs::write(place, "abc").unwrap();
    assert_eq!(store.obtain("data", &source).unwrap(), ABC);
}

#[test]
fn a_changing_source_changes_only_when_asked() {
    let replies = [(200, "abc"), (200, "newer"), (404, ""), (200, "newer")];
    let (address, _) = serve(replies.map(|(status, body)| reply(status, body)).to_vec());
    let ((_folder, store), source) = (store(false), source(None, &[&address]));
    assert_eq!(store.obtain("data", &source).unwrap(), ABC);
    assert_eq!(store.obtain("data", &source).unwrap(), ABC);
    fs::remove_file(store.path(ABC)).unwrap();
    assert!(store.obtain("data", &source).unwrap_err().to_string().contains("--update data"));
    assert!(store.update("data", &source).is_err());
    let newer = store.update("data", &source).unwrap();
    assert_ne!(newer, ABC);
    assert_eq!(store.held("data", &source), Some(newer));
}

#[test]
fn an_optional_source_that_failed_is_not_asked_for_again_at_once() {
    let (address, left) = serve(vec![reply(404, ""), reply(200, "abc")]);
    let ((_folder, store), source) = (store(false), source(None, &[&address]));
    assert_eq!(store.obtain_if_possible("data", &source), None);
    assert_eq!(store.obtain_if_possible("data", &source), None);
    assert_eq!(left.lock().unwrap().len(), 1);
    store.update("data", &source).unwrap();
    assert_eq!(store.obtain_if_possible("data", &source).as_deref(), Some(ABC));
}
