//! Keeps a copy of the papers that match a query of PubMed, and fetches only what it lacks.
//!
//! Each batch is saved as it comes, so a fetch that is stopped goes on where it was.

mod eutils;

use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, File};
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use chrono::{Days, NaiveDate, Utc};
use lncast_core::words::{count, grouped};
use lncast_core::{Paper, Pmid};
use serde::{Deserialize, Serialize};

use eutils::{Client, DateType};

const BATCH: usize = 500;
const ALL_DATES: [NaiveDate; 2] = [
    NaiveDate::from_ymd_opt(1970, 1, 1).expect("it is a date"),
    NaiveDate::from_ymd_opt(2100, 1, 1).expect("it is a date"),
];

#[derive(Default, Serialize, Deserialize)]
struct State {
    /// The day on which the last whole fetch began: what PubMed revised since may be out of date.
    current_to: Option<NaiveDate>,
    /// The day on which the unfinished one began.
    began: Option<NaiveDate>,
}

/// Gives the path of an artifact of papers.
pub fn harvest(address: &str, query: &str, folder: &Path) -> Result<PathBuf> {
    let [whole, batches, state_file] =
        ["papers.parquet", "batches", "state.json"].map(|name| folder.join(name));
    fs::create_dir_all(&batches)?;
    let lock = File::create(folder.join("lock"))?;
    lock.lock().ok();
    let mut state: State = fs::read(&state_file)
        .ok()
        .and_then(|bytes| serde_json::from_slice(&bytes).ok())
        .unwrap_or_default();
    let began = *state.began.get_or_insert_with(|| Utc::now().date_naive());
    fs::write(&state_file, serde_json::to_vec(&state)?)?;

    // A file that cannot be read was cut off or damaged, and its papers are fetched again.
    let read = |path: &Path| {
        lncast_artifact::read::<Paper>(path)
            .unwrap_or_default()
            .into_iter()
            .map(|paper| (paper.pmid, paper))
    };
    let mut papers = BTreeMap::from_iter(state.current_to.into_iter().flat_map(|_| read(&whole)));
    let mut client = Client::new(address)?;
    let listed = BTreeSet::from_iter(client.search(query, DateType::Added, ALL_DATES)?);
    ensure!(!listed.is_empty(), "PubMed lists no paper");
    if let Some(since) = state.current_to {
        // PubMed's day is that of Maryland.
        let revised =
            client.search(query, DateType::Modified, [since - Days::new(1), ALL_DATES[1]])?;
        revised.iter().for_each(|pmid| drop(papers.remove(pmid)));
    }
    for batch in fs::read_dir(&batches)? {
        papers.extend(read(&batch?.path()));
    }
    papers.retain(|pmid, _| listed.contains(pmid));

    let wanted: Vec<Pmid> =
        listed.iter().copied().filter(|pmid| !papers.contains_key(pmid)).collect();
    tracing::info!(
        "PubMed lists {}; fetching {}",
        count(listed.len(), "paper"),
        grouped(wanted.len())
    );
    let bar =
        lncast_fetch::progress_bar("PubMed", Some(wanted.len() as u64), "{human_pos}/{human_len}");
    for ids in wanted.chunks(BATCH) {
        let batch = client.fetch(ids)?;
        lncast_artifact::write(&batches.join(format!("{}.parquet", ids[0])), &batch, &[])?;
        papers.extend(batch.into_iter().map(|paper| (paper.pmid, paper)));
        bar.inc(ids.len() as u64);
    }

    let numbered = papers.into_values().zip(1..).map(|(paper, line)| Paper { line, ..paper });
    let draft = folder.join("draft.parquet");
    lncast_artifact::write(&draft, &Vec::from_iter(numbered), &[])?;
    fs::rename(draft, &whole)?;
    fs::remove_dir_all(batches)?;
    fs::write(state_file, serde_json::to_vec(&State { current_to: Some(began), began: None })?)?;
    Ok(whole)
}
