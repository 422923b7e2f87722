use crate::toy::{plan, plan_with};

const SOURCE: &str = "[sources]\nnumber = \"a\"\n";

#[test]
fn an_error_points_at_its_line() {
    for (stages, line, words) in [
        ("[stages.divide]\nbye = 2", 4, "did you mean `by`?"),
        ("[stages.divide]\nby = \"C:\\Users\"", 4, "single quotes"),
        ("[stages.divide]\n\nby = \"two\"", 5, "invalid type"),
        ("[stages.divide]\nby = 0", 4, "must not be 0"),
        ("[stages.divide]\n\neach.by = [1, 0]", 5, "must not be 0"),
        ("[stages.divide]\neach.by = 2", 4, "each.KEY"),
        ("[stages.divide]\neach.by = [2, 2]", 4, "twice"),
        ("[stages.half]\nrun = \"divid\"", 4, "did you mean `divide`?"),
        ("[stages.half]", 3, "unknown stage `half`"),
        ("[stages.sum]\nfrom = \"nubmer\"", 4, "did you mean `number`?"),
        ("[stages.divide]\nfrom = \"sum\"\n[stages.sum]", 4, "`sum` writes total"),
        (
            "[stages.divide]\nfrom = \"sum\"\n[stages.sum]\nfrom = \"divide\"",
            4,
            "divide needs sum needs divide",
        ),
        (
            "[stages.divide]\n[stages.b]\nrun = \"divide\"\nfrom = [\"divide\", \"number\"]",
            6,
            "both",
        ),
        (
            "[stages.b]\nrun = \"number\"\nsource = \"b\"\n[stages.sum]\nfrom = \"b\"",
            2,
            "no stage reads",
        ),
        ("[stages.\"../up\"]", 3, "letters"),
        ("[stage.sum]", 3, "did you mean `stages`?"),
        ("[stages.sum]\nfrom = ", 4, ""),
    ] {
        let error = plan_with(&format!("{SOURCE}{stages}\n"), "1").err().expect(stages).to_string();
        assert!(
            error.starts_with(&format!("toy.toml:{line}:")) && error.contains(words),
            "{error}"
        );
    }
}

#[test]
fn a_fan_out_carries_on_until_a_stage_gathers_it() {
    let plan = plan(
        r#"
        sources.number = ["a", "elsewhere/a"]
        stages.sum.from = "again"
        stages.divide.each.by = [2, 3]
        stages.again = { run = "divide", from = "divide" }
        "#,
    );
    let names = |stage| {
        Vec::from_iter(plan.find(stage).unwrap().iter().map(|&node| &*plan.nodes[node].name))
    };
    assert_eq!(names("number"), ["number[a]", "number[a (2)]"]);
    assert_eq!(names("again")[..2], ["again[by=2,number=a]", "again[by=2,number=a (2)]"]);
    let sum = plan.nodes.last().unwrap();
    assert_eq!((sum.name.as_str(), sum.inputs.len()), ("sum", 4));
}

#[test]
fn an_override_replaces_a_fan_out_and_its_errors_have_no_line() {
    let text = format!("{SOURCE}[stages.divide]\neach.by = [2, 3]");
    let mut pipeline = lncast_flow::Pipeline::parse("toy.toml", &text).unwrap();
    pipeline.set("divide.by=4").unwrap();
    let (_, keys) = pipeline.running("divide").next().unwrap();
    assert_eq!(serde_json::json!(keys), serde_json::json!({ "by": 4, "each": {} }));
    assert!(pipeline.set("divid.by=4").unwrap_err().place.is_none());
}
