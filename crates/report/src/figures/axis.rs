use serde_json::{Value, json};

/// A scale with round ends. Positions on it run from 0 to 1.
pub struct Axis {
    ticks: Vec<(f64, String)>,
    logarithmic: bool,
}

impl Axis {
    /// Holds all of `values`, in at most `steps` steps and one more.
    pub fn around(values: impl IntoIterator<Item = f64>, steps: u8) -> Self {
        let (low, high) = extent(values);
        let least = (high - low).max(0.01) / f64::from(steps);
        let power = 10_f64.powf(least.log10().floor());
        let mut round = [1.0, 2.0, 5.0].into_iter().map(|factor| factor * power);
        let step = round.find(|&size| size >= least * 0.999).unwrap_or(10.0 * power);
        let decimals = (-step.log10() - 1e-9).ceil().max(0.0) as usize;
        let last = ((high / step - 1e-9).ceil() as i64).max(1);
        let first = ((low / step + 1e-9).floor() as i64).min(last - 1);
        let ticks = (first..=last).map(|tick| tick as f64 * step);
        Self {
            ticks: ticks.map(|tick| (tick, format!("{tick:.decimals$}"))).collect(),
            logarithmic: false,
        }
    }

    /// Powers of ten up to 100%, from below the least of `shares` that is not 0.
    pub fn of_chances(shares: impl IntoIterator<Item = f64>) -> Self {
        let least = shares.into_iter().filter(|&share| share > 0.0).fold(0.1, f64::min);
        let ticks = ((least.log10().floor() as i32).max(-5)..=0).map(|power| {
            let decimals = (-power - 2).max(0) as usize;
            (10_f64.powi(power), format!("{:.decimals$}%", 10_f64.powi(power + 2)))
        });
        Self { ticks: ticks.collect(), logarithmic: true }
    }

    pub fn position(&self, value: f64) -> f64 {
        let scaled = |value: f64| if self.logarithmic { value.ln() } else { value };
        let (low, high) = (scaled(self.ticks[0].0), scaled(self.ticks[self.ticks.len() - 1].0));
        ((scaled(value) - low) / (high - low)).clamp(0.0, 1.0)
    }

    pub fn ticks(&self) -> Value {
        self.ticks.iter().map(|(value, label)| json!([self.position(*value), label])).collect()
    }
}

/// The least and the greatest of `values`, which lie from 0 to 1.
pub fn extent(values: impl IntoIterator<Item = f64>) -> (f64, f64) {
    values.into_iter().fold((1.0, 0.0), |(low, high), value| (value.min(low), value.max(high)))
}
