use std::io::Read;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use ureq::http::Uri;
use ureq::tls::{RootCerts, TlsConfig};
use ureq::{Agent, Proxy};

const ATTEMPTS: u32 = 3;
const FIRST_PAUSE: Duration = Duration::from_millis(250);
const PATIENCE: Duration = Duration::from_secs(30);
/// For one transfer: the largest source at 25 kB a second.
const DEADLINE: Duration = Duration::from_secs(60 * 60);
/// Ten times the largest source.
const MOST_BYTES: u64 = 4 << 30;

/// A client for one address, with the system's certificates and its proxy for that address.
pub fn agent(address: &str) -> Result<Agent> {
    #[expect(deprecated, reason = "ring lacks post-quantum key exchange, but builds much faster")]
    let provider = Arc::new(rustls::crypto::ring::default_provider());
    let tls = TlsConfig::builder()
        .unversioned_rustls_crypto_provider(provider)
        .root_certs(RootCerts::PlatformVerifier);
    let config = Agent::config_builder()
        .tls_config(tls.build())
        .proxy(proxy(&address.parse()?)?)
        .user_agent(concat!("lncast/", env!("CARGO_PKG_VERSION")))
        .timeout_resolve(Some(PATIENCE))
        .timeout_connect(Some(PATIENCE))
        .timeout_per_read(Some(PATIENCE))
        .timeout_global(Some(DEADLINE));
    Ok(config.build().new_agent())
}

/// As curl chooses: the scheme's own variable before `all_proxy`, which ureq would put first.
fn proxy(address: &Uri) -> Result<Option<Proxy>> {
    let Some(general) = Proxy::try_from_env().filter(|proxy| !proxy.is_no_proxy(address)) else {
        return Ok(None);
    };
    let name = format!("{}_proxy", address.scheme_str().unwrap_or("https"));
    let own = [name.clone(), name.to_uppercase()]
        .into_iter()
        .find_map(|name| std::env::var(name).ok().filter(|value| !value.is_empty()));
    Ok(Some(own.map_or(Ok(general), |own| Proxy::new(&own))?))
}

/// On standard error, if that is a terminal. `counts` is a template of indicatif.
pub fn progress_bar(name: &str, length: Option<u64>, counts: &str) -> ProgressBar {
    let style =
        ProgressStyle::with_template(&format!("{{bar:24}} {counts} {{eta:>4}} {{wide_msg}}"));
    let bar = length
        .map_or_else(ProgressBar::no_length, ProgressBar::new)
        .with_finish(ProgressFinish::AndClear);
    bar.with_style(style.expect("the template is valid")).with_message(name.to_owned())
}

/// Hands the body to `take`. A fault of the network or the server is tried again; a refusal by
/// the server or by `take` is final.
pub(crate) fn download<T>(
    name: &str,
    address: &str,
    take: impl Fn(&mut dyn Read) -> Result<T>,
) -> Result<T> {
    let agent = agent(address)?;
    let attempt = || {
        let body = agent.get(address).call()?.into_body();
        let bar = progress_bar(name, body.content_length(), "{bytes}/{total_bytes}");
        take(&mut bar.wrap_read(body.into_with_config().limit(MOST_BYTES).reader()))
    };
    for earlier in 0..ATTEMPTS - 1 {
        match attempt() {
            Err(error) if may_pass(&error) => std::thread::sleep(FIRST_PAUSE * 4u32.pow(earlier)),
            outcome => return outcome,
        }
    }
    attempt()
}

fn may_pass(error: &anyhow::Error) -> bool {
    match error.downcast_ref() {
        Some(ureq::Error::StatusCode(status)) => matches!(status, 408 | 429 | 500..),
        Some(_) => true,
        None => error.is::<std::io::Error>(),
    }
}
