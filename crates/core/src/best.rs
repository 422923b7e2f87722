//! The head of a ranking, without sorting the rest.

/// The `top` indices with the highest values. A tie goes to the earlier name.
pub fn best(
    indices: impl Iterator<Item = usize>,
    values: &[f64],
    top: Option<usize>,
) -> Vec<usize> {
    let order = |a: &(f64, usize), b: &(f64, usize)| b.0.total_cmp(&a.0).then(a.1.cmp(&b.1));
    let top = top.unwrap_or(values.len()).clamp(1, values.len().max(1));
    let (mut kept, mut worst_kept) = (Vec::new(), f64::NEG_INFINITY);
    // Indices rise, so a value that only ties with the worst of the best comes too late.
    for index in indices {
        if values[index] > worst_kept {
            // Adding 0 makes -0 a tie with 0.
            kept.push((values[index] + 0.0, index));
            if kept.len() == 2 * top {
                worst_kept = kept.select_nth_unstable_by(top - 1, order).1.0;
                kept.truncate(top);
            }
        }
    }
    kept.sort_unstable_by(order);
    kept.into_iter().take(top).map(|(_, index)| index).collect()
}
