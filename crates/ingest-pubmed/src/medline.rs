//! The MEDLINE format, which PubMed's "Save" calls "PubMed".

use std::io::BufRead;

use anyhow::{Context, Result};
use lncast_core::{Mention, Paper, Pmid};
use lncast_ingest::{Layout, Output, Source, for_each_line};

pub const MEDLINE: Source<Mention> = Source {
    code: env!("LNCAST_FINGERPRINT"),
    name: "PubMed's MEDLINE format",
    expects: "records that start with `PMID- `",
    example: "PMID- 1001\nTI  - H19 is raised\n      in glioma.\nPT  - Journal Article\nMH  - *Glioma/genetics\n\nPMID- 1002\nTI  - GAS5 in sepsis.\n",
    layout: Layout::Text { recognises: |head| head.trim_start().starts_with("PMID- "), read },
};

fn read(input: &mut dyn BufRead, out: &mut Output<Mention>) -> Result<()> {
    let (mut tag, mut value) = (String::new(), String::new());
    for_each_line(input, |line, text| {
        // A tag is padded to four columns. The lines that continue it start with six spaces.
        let field = text.trim_start().split_at_checked(4).filter(|_| !text.starts_with("      "));
        let Some((next, rest)) =
            field.and_then(|(tag, rest)| Some((tag.trim(), rest.strip_prefix('-')?.trim())))
        else {
            value.extend([" ", text.trim()]);
            return Ok(());
        };
        add_field(&tag, &value, &mut out.papers);
        (tag, value) = (next.to_owned(), rest.to_owned());
        if next == "PMID" {
            crate::ensure_room(&out.papers)?;
            let pmid =
                Pmid(rest.parse().ok().with_context(|| format!("`{rest}` is no PubMed ID"))?);
            out.papers.push(Paper { pmid, source: out.source(), line, ..Paper::default() });
        }
        Ok(())
    })?;
    add_field(&tag, &value, &mut out.papers);
    Ok(())
}

fn add_field(tag: &str, value: &str, papers: &mut [Paper]) {
    let Some(paper) = papers.last_mut() else { return };
    match tag {
        "TI" => paper.title = value.into(),
        "AB" => paper.summary = Some(value.into()),
        "PT" => paper.types.push(value.into()),
        "MH" => {
            paper.headings.extend(value.trim_start_matches('*').split('/').next().map(Into::into))
        }
        _ => {}
    }
}
