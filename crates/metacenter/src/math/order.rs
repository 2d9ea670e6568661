//! Every sort in the library goes through one instance of the standard one, which would otherwise be compiled
//! afresh for each caller, and come to a sixth of the WebAssembly build.

/// The places of `keys`, in the order of the keys, and then of the places.
#[inline(never)]
fn order_of(keys: &mut dyn Iterator<Item = f64>) -> Vec<u32> {
    let rank = |key: f64| if key.is_sign_negative() { !key.to_bits() } else { key.to_bits() | 1 << 63 };
    let mut ranked: Vec<(u64, u32)> = keys.map(rank).zip(0..).collect();
    ranked.sort_unstable();
    ranked.into_iter().map(|(_, place)| place).collect()
}

/// A stable sort.
pub(crate) fn sort_by_number<T>(items: &mut [T], key: impl Fn(&T) -> f64) {
    let mut order = order_of(&mut items.iter().map(key));
    // Each cycle of the permutation is followed once, and marked as done on the way.
    for start in 0..items.len() {
        let mut here = start;
        loop {
            let source = std::mem::replace(&mut order[here], here as u32) as usize;
            if source == start || source == here {
                break;
            }
            items.swap(here, source);
            here = source;
        }
    }
}

/// A stable sort that allocates nothing, for a handful of items.
#[inline]
pub(crate) fn sort_few<T, K: PartialOrd>(items: &mut [T], key: impl Fn(&T) -> K) {
    for next in 1..items.len() {
        let mut place = next;
        while place > 0 && key(&items[place]) < key(&items[place - 1]) {
            items.swap(place, place - 1);
            place -= 1;
        }
    }
}

#[cfg(test)]
proptest::proptest! {
    #![proptest_config(crate::math::simd::testing::seeded(256))]
    #[test]
    fn sorts_agree_with_the_standard_stable_one(keys in proptest::collection::vec(-9i8..9, 0..40)) {
        let items: Vec<(f64, usize)> = keys.into_iter().map(f64::from).zip(0..).collect();
        let [mut expected, mut many, mut few] = [0; 3].map(|_| items.clone());
        expected.sort_by(|a, b| a.0.total_cmp(&b.0));
        sort_by_number(&mut many, |item| item.0);
        sort_few(&mut few, |item| item.0);
        assert_eq!((&many, &few), (&expected, &expected));
    }
}
