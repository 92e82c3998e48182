//! How much of something fits.

/// The largest number up to `limit` that `fits`, or 0.
pub fn largest(limit: usize, fits: &dyn Fn(usize) -> bool) -> usize {
    if fits(limit) {
        return limit;
    }
    let (mut low, mut high) = (0, limit);
    while high - low > 1 {
        let middle = low + (high - low) / 2;
        if fits(middle) {
            low = middle;
        } else {
            high = middle;
        }
    }
    low
}

/// How many of these sizes, from the first, add up to no more than `room`.
pub fn leading(sizes: impl Iterator<Item = usize>, room: usize) -> usize {
    let mut total: usize = 0;
    let still_fits = |size: &usize| {
        total = total.saturating_add(*size);
        total <= room
    };
    sizes.take_while(still_fits).count()
}
