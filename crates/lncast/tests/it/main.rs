//! The program as users call it.

mod associations;
mod cache;
mod commands;
mod discover;
mod evaluate;
mod forecast;
mod gene_lists;
mod lab;
mod literature;
mod matrices;
mod measurements;
mod names;
mod optional_sources;
mod own_models;
mod published;
mod questions;
mod real_data;
mod replay;
mod results;
mod stored;
mod typos;
