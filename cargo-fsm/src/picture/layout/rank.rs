//! How far down each node goes.

/// Ranks nodes so that neighbours differ, and arrows point down unless they close a cycle.
///
/// A search goes out from each of `roots` in turn. Nodes that none reaches are left at 0.
pub fn ranks(successors: &[Vec<usize>], roots: impl Iterator<Item = usize>) -> Vec<usize> {
    let order = reverse_postorder(successors, roots);
    let mut place = vec![0; successors.len()];
    order.iter().enumerate().for_each(|(at, &node)| place[node] = at);

    let mut below = vec![Vec::new(); successors.len()];
    let mut above_count = vec![0; successors.len()];
    for &tail in &order {
        for &head in &successors[tail] {
            let (upper, lower) =
                if place[tail] < place[head] { (tail, head) } else { (head, tail) };
            below[upper].push(lower);
            above_count[lower] += 1;
        }
    }

    let mut ranks = vec![0; successors.len()];
    for &node in &order {
        for &lower in &below[node] {
            ranks[lower] = ranks[lower].max(ranks[node] + 1);
        }
    }
    // A node with more arrows below it than above shortens them by sinking.
    for &node in order.iter().rev().filter(|&&node| below[node].len() > above_count[node]) {
        ranks[node] = below[node].iter().map(|&lower| ranks[lower] - 1).min().unwrap_or(0);
    }
    ranks
}

/// Puts regions side by side, unless an arrow joins two. `regions` is sorted.
pub fn level(
    ranks: &mut [usize],
    successors: &[Vec<usize>],
    regions: &[usize],
    histories: &[usize],
) {
    let mut heads = regions.iter().flat_map(|&region| &successors[region]);
    let joined = heads.any(|head| regions.binary_search(head).is_ok());
    if !joined && regions.iter().any(|&region| ranks[region] > 0) {
        let below_histories =
            histories.iter().map(|&history| ranks[history] + 1).max().unwrap_or(0);
        regions.iter().for_each(|&region| ranks[region] = below_histories);
    }
}

/// With a stack of its own, as a chain may be thousands of states long.
fn reverse_postorder(successors: &[Vec<usize>], roots: impl Iterator<Item = usize>) -> Vec<usize> {
    let mut seen = vec![false; successors.len()];
    let mut order = Vec::new();
    for root in roots {
        if std::mem::replace(&mut seen[root], true) {
            continue;
        }
        let mut path = vec![(root, successors[root].iter())];
        while let Some((node, unvisited)) = path.last_mut() {
            if let Some(&next) = unvisited.find(|&&next| !seen[next]) {
                seen[next] = true;
                path.push((next, successors[next].iter()));
            } else {
                order.push(*node);
                path.pop();
            }
        }
    }
    order.reverse();
    order
}
