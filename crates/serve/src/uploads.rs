//! The latest gene lists, in memory only. A ranked list thus has an address, to which Back returns.

use std::collections::VecDeque;
use std::hash::{BuildHasher, RandomState};
use std::sync::{Arc, Mutex, PoisonError};

use anyhow::Result;
use axum::body::Bytes;
use lncast_artifact::schema::RankedGene;

const MOST_BYTES: usize = 128 << 20;
const MOST_LISTS: usize = 1000;

/// What was sent from the form.
#[derive(Default)]
pub struct Upload {
    pub typed: Bytes,
    /// With its name. It is ranked in place of what was typed.
    pub file: Option<(String, Bytes)>,
}

impl Upload {
    pub fn genes(&self) -> &[u8] {
        self.file.as_ref().map_or(&self.typed, |(_, bytes)| bytes)
    }

    fn size(&self) -> usize {
        self.typed.len() + self.file.as_ref().map_or(0, |(name, bytes)| name.len() + bytes.len())
    }
}

pub struct RankedList {
    pub genes: Vec<RankedGene>,
    /// How the list was read.
    pub remarks: Vec<String>,
}

#[derive(Default)]
pub struct Uploads {
    /// Makes an id that another visitor cannot guess.
    secret: RandomState,
    /// The oldest first.
    lists: Mutex<VecDeque<(String, Arc<Upload>)>>,
    /// The latest answer, under its question. Opening its genes asks for it again and again.
    ranked: Mutex<Option<(String, Arc<RankedList>)>>,
}

impl Uploads {
    /// Gives the list's id.
    pub fn add(&self, upload: Upload) -> String {
        let mut hasher = blake3::Hasher::new();
        let name = upload.file.as_ref().map(|(name, _)| name);
        hasher.update(&self.secret.hash_one((name, upload.typed.len())).to_le_bytes());
        let id = hasher.update(&upload.typed).update(upload.genes()).finalize().to_hex()[..32]
            .to_owned();
        let mut lists = self.lists.lock().unwrap_or_else(PoisonError::into_inner);
        lists.retain(|(other, _)| *other != id);
        lists.push_back((id.clone(), Arc::new(upload)));
        while lists.len() > MOST_LISTS
            || lists.iter().map(|(_, list)| list.size()).sum::<usize>() > MOST_BYTES
        {
            lists.pop_front();
        }
        id
    }

    pub fn get(&self, id: &str) -> Option<Arc<Upload>> {
        let lists = self.lists.lock().unwrap_or_else(PoisonError::into_inner);
        lists.iter().find(|(other, _)| other == id).map(|(_, list)| list.clone())
    }

    pub fn ranked(
        &self,
        question: String,
        rank: impl FnOnce() -> Result<RankedList>,
    ) -> Result<Arc<RankedList>> {
        let latest = || self.ranked.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, list)) = latest().as_ref().filter(|(asked, _)| *asked == question) {
            return Ok(list.clone());
        }
        let list = Arc::new(rank()?);
        *latest() = Some((question, list.clone()));
        Ok(list)
    }
}
