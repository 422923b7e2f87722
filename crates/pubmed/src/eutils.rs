//! NCBI's E-utilities, within the limits of their documentation (NCBI Bookshelf NBK25497, NBK25499).

use std::io::{BufReader, Read};
use std::thread::sleep;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow, bail, ensure};
use chrono::NaiveDate;
use flate2::read::GzDecoder;
use lncast_core::{Paper, Pmid};
use serde::Deserialize;

/// A search of PubMed gives no more ids than this.
const MOST_IDS: usize = 9_999;
/// A little under 3 requests a second, or 10 with a key.
const PAUSE: Duration = Duration::from_millis(360);
const PAUSE_WITH_KEY: Duration = Duration::from_millis(110);
const ATTEMPTS: u32 = 6;
const FIRST_RETRY: Duration = Duration::from_millis(500);
const LONGEST_RETRY: Duration = Duration::from_secs(120);
const DEADLINE: Duration = Duration::from_secs(10 * 60);
const MOST_BYTES: u64 = 256 << 20;

#[derive(Clone, Copy)]
pub enum DateType {
    Added,
    Modified,
}

pub struct Client {
    agent: ureq::Agent,
    address: String,
    /// The key and the address to write to, where the user has set them.
    identity: Vec<(&'static str, String)>,
    pause: Duration,
    next_request: Instant,
}

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
struct Found {
    count: Option<usize>,
    #[serde(default)]
    id_list: Ids,
    /// It comes with status 200.
    #[serde(rename = "ERROR")]
    error: Option<String>,
}

#[derive(Default, Deserialize)]
struct Ids {
    #[serde(rename = "Id", default)]
    ids: Vec<Pmid>,
}

impl Client {
    pub fn new(address: &str) -> Result<Self> {
        let set = |name| std::env::var(name).ok().filter(|value| !value.is_empty());
        let address = set("LNCAST_EUTILS").unwrap_or(address.into());
        let (key, email) = (set("NCBI_API_KEY"), set("NCBI_EMAIL"));
        let pause = if key.is_some() { PAUSE_WITH_KEY } else { PAUSE };
        let identity = [("api_key", key), ("email", email)]
            .into_iter()
            .filter_map(|(name, value)| Some((name, value?)));
        Ok(Self {
            agent: lncast_fetch::agent(&address)?,
            address,
            identity: identity.collect(),
            pause,
            next_request: Instant::now(),
        })
    }

    /// The ids that match within the dates, which are halved until each search is within the limit.
    pub fn search(
        &mut self,
        query: &str,
        date_type: DateType,
        [first, last]: [NaiveDate; 2],
    ) -> Result<Vec<Pmid>> {
        let [mindate, maxdate] = [first, last].map(|date| date.to_string().replace('-', "/"));
        let date_name = match date_type {
            DateType::Added => "edat",
            DateType::Modified => "mdat",
        };
        let most = MOST_IDS.to_string();
        let form = [
            ("term", query),
            ("datetype", date_name),
            ("mindate", &mindate),
            ("maxdate", &maxdate),
            ("retmax", &most),
        ];
        let ids = self.ask("esearch", &form, |reply| {
            let Found { count, id_list: Ids { ids }, error } = quick_xml::de::from_reader(reply)?;
            error.map_or(Ok(()), |error| Err(anyhow!("PubMed says: {error}")))?;
            let count = count.context("the reply has no count")?;
            ensure!(
                count > MOST_IDS || ids.len() == count,
                "the reply has {} of {count} ids",
                ids.len()
            );
            Ok((count <= MOST_IDS).then_some(ids))
        })?;
        match ids {
            Some(ids) => Ok(ids),
            None if first < last => {
                let middle = first + (last - first) / 2;
                let earlier = self.search(query, date_type, [first, middle])?;
                Ok([earlier, self.search(query, date_type, [middle + chrono::Days::new(1), last])?]
                    .concat())
            }
            // NLM revises whole files at once, so such a day is divided by when its papers were added.
            None if matches!(date_type, DateType::Modified) => self.search(
                &format!("({query}) AND {mindate}[mdat]"),
                DateType::Added,
                crate::ALL_DATES,
            ),
            None => bail!("more than {MOST_IDS} papers match on {first} alone"),
        }
    }

    /// A paper that PubMed has just deleted is missing from the answer.
    pub fn fetch(&mut self, ids: &[Pmid]) -> Result<Vec<Paper>> {
        let list = Vec::from_iter(ids.iter().map(Pmid::to_string)).join(",");
        self.ask("efetch", &[("id", &list), ("retmode", "xml")], |reply| {
            lncast_ingest_pubmed::parse_xml(reply, &"pubmed".into())
        })
    }

    /// Tries again after any fault but a refusal. By POST, so that no message shows the key.
    fn ask<T>(
        &mut self,
        utility: &str,
        form: &[(&str, &str)],
        read: impl Fn(&mut dyn std::io::BufRead) -> Result<T>,
    ) -> Result<T> {
        let address = format!("{}/{utility}.fcgi", self.address.trim_end_matches('/'));
        let identity = self.identity.iter().map(|(name, value)| (*name, &**value));
        let form: Vec<_> = [("db", "pubmed"), ("tool", "lncast")]
            .into_iter()
            .chain(identity)
            .chain(form.iter().copied())
            .collect();
        let mut fault = anyhow!("no attempt was made");
        for attempt in 0..ATTEMPTS {
            sleep(self.next_request.saturating_duration_since(Instant::now()));
            self.next_request = Instant::now() + self.pause;
            let mut wait = FIRST_RETRY * 2_u32.pow(attempt);
            let request = self
                .agent
                .post(&address)
                .header("Accept-Encoding", "gzip")
                .config()
                .http_status_as_error(false)
                .timeout_global(Some(DEADLINE))
                .build();
            let outcome = match request.send_form(form.iter().copied()) {
                Ok(reply) if reply.status().is_success() => {
                    let is_packed =
                        reply.headers().get("content-encoding").is_some_and(|name| name == "gzip");
                    let body = reply.into_body().into_reader();
                    let body: Box<dyn Read> =
                        if is_packed { Box::new(GzDecoder::new(body)) } else { Box::new(body) };
                    read(&mut BufReader::new(body.take(MOST_BYTES)))
                }
                Ok(reply) if matches!(reply.status().as_u16(), 401 | 403 | 404) => {
                    bail!("PubMed refuses with status {}", reply.status())
                }
                Ok(reply) => {
                    let asked = reply
                        .headers()
                        .get("retry-after")
                        .and_then(|seconds| seconds.to_str().ok()?.parse().ok());
                    wait = wait.max(Duration::from_secs(asked.unwrap_or(0)));
                    let hint = if reply.status() == 400 { "; is NCBI_API_KEY right?" } else { "" };
                    Err(anyhow!("PubMed answers with status {}{hint}", reply.status()))
                }
                Err(error) => Err(error.into()),
            };
            match outcome {
                Ok(answer) => return Ok(answer),
                Err(error) => {
                    (fault, self.next_request) = (error, Instant::now() + wait.min(LONGEST_RETRY))
                }
            }
        }
        Err(fault.context(format!("{utility} failed {ATTEMPTS} times")))
    }
}
