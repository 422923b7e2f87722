use lncast_models::{Choice, DEFAULT_METHOD};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Stage {
    top: u32,
    #[serde(flatten)]
    choice: Choice,
}

/// The stage as it enters a cache key, or the key at fault.
fn checked(given: Value) -> Result<Value, String> {
    let mut stage: Stage = serde_json::from_value(given).unwrap();
    stage.choice.check().map_err(|error| error.key)?;
    stage.choice.settled(false).unwrap().build().unwrap();
    Ok(serde_json::to_value(stage).unwrap())
}

#[test]
fn only_the_chosen_methods_parameters_stay_with_their_defaults() {
    let given = json!({"top": 3, "method": "iclrbbn", "iclrbbn": {"chums": 10.0}, "katzlda": {"beta": 0.001}});
    let kept = json!({"top": 3, "method": "iclrbbn", "iclrbbn": {"chums": 10, "overlap": 0.4}});
    assert_eq!(checked(given), Ok(kept.clone()));
    assert_eq!(checked(kept.clone()), Ok(kept));
    let other = json!({"method": "katzlda", "iclrbbn": {"chums": 5}});
    assert_eq!(checked(other), Ok(json!({"top": 0, "method": "katzlda"})));
    assert_eq!(checked(json!({})).unwrap()["method"], DEFAULT_METHOD);
}

#[test]
fn an_error_carries_the_key_at_fault() {
    for (given, key) in [
        (json!({"method": "iclrbn"}), "method"),
        (json!({"chums": 5}), "chums"),
        (json!({"iclrbbn": 5}), "iclrbbn"),
        (json!({"iclrbbn": {"chum": 5}}), "iclrbbn.chum"),
        (json!({"iclrbbn": {"chums": 2.5}}), "iclrbbn.chums"),
        (json!({"iclrbbn": {"chums": "many"}}), "iclrbbn.chums"),
        (json!({"method": "iclrbbn", "katzlda": {"beta": -1}}), "katzlda.beta"),
    ] {
        assert_eq!(checked(given), Err(key.to_owned()));
    }
}
