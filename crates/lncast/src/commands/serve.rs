use std::net::{IpAddr, Ipv4Addr, TcpListener};

use anyhow::{Context, Result};

use lncast_serve::{App, Site};
use serde_json::json;

use crate::data::{Data, DataArgs};
use crate::output::{print, say, say_ending, say_summaries, staleness};
use crate::{Options, usage};

const STAGE: &str = "serve";

#[derive(clap::Args)]
pub struct Args {
    /// The port to listen on; 0 takes any that is free
    #[arg(long, value_name = "N", default_value_t = 8000)]
    port: u16,
    /// The address to listen on; any but a loopback one opens the data to the network
    #[arg(long, value_name = "ADDRESS", default_value_t = Ipv4Addr::LOCALHOST.into())]
    host: IpAddr,
    /// The method that answers unless another is chosen; a name from `lncast methods`
    #[arg(long, value_name = "M")]
    method: Option<String>,
    #[command(flatten)]
    data: DataArgs,
}

impl Args {
    pub fn execute(self, options: &Options) -> Result<()> {
        let mut data = self.data.open(STAGE, options)?;
        data.add_question(STAGE, self.method.as_deref(), json!({ "run": "predict" }));
        let app = App::new(site(&data, &data.method(self.method.as_deref()))?)?;
        let listener = TcpListener::bind((self.host, self.port)).with_context(|| {
            format!("cannot listen on port {} of {}; choose another --port", self.port, self.host)
        })?;
        if !self.host.is_loopback() {
            say("Anyone who can reach this computer can read the data: there is no password.");
        }
        say("Open this address in a browser, and press Ctrl-C to stop:");
        print(format!("http://{}/", listener.local_addr()?))?;
        lncast_serve::serve(app, listener)
    }
}

/// Runs what the stage would read, and not the stage.
fn site(data: &Data, default: &str) -> Result<Site> {
    let plan = data.session.plan()?;
    let [node] = plan.find(STAGE)?[..] else {
        return Err(usage("the pipeline fans out into several data sets, and `serve` shows one"));
    };
    let run =
        data.session.runner().run(&plan, &Vec::from_iter(plan.nodes[node].upstream()), &[])?;
    say_summaries(&run);
    say_ending(&run, []);

    let inputs = run.inputs(node);
    let knowledge = lncast_query::stages::knowledge(&inputs)?;
    let default = knowledge.settle(&data.choice(default)?)?;
    let others = lncast_models::methods().iter().filter(|method| method.name != default.method);
    let mut choices = others.map(|method| data.choice(method.name)).collect::<Result<Vec<_>>>()?;
    if !knowledge.side.has_measurements() {
        choices.retain(|choice| choice.build().is_ok_and(|model| !model.ranks_by_measurements()));
    }
    choices.insert(0, default);
    Ok(Site {
        learned: lncast_query::stages::stored_model(&inputs, &knowledge, &choices[0])?,
        knowledge,
        choices,
        notices: staleness(&run)
            .into_iter()
            .chain(run.notices(plan.nodes[node].upstream()))
            .collect(),
        provenance: run.lineage(node),
    })
}
