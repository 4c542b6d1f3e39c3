//! Prints ../known_answers.txt, which ../ecosystem_test.cpp reads.

mod plonky2_answers;
mod plonky3_answers;

/// A matrix's height and width.
type Shape = (usize, usize);

/// The bits of every proof of work.
const WORK_BITS: usize = 10;

/// Element `index` of matrix `matrix`, in row-major order, before it is reduced.
fn element(matrix: usize, index: usize) -> u64 {
    (((matrix as u64) << 32) + index as u64 + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15)
}

/// The leaf that is opened.
fn opened(shapes: &[Shape]) -> usize {
    shapes.iter().map(|shape| shape.0).max().unwrap() * 5 / 7
}

/// Digests are written as little-endian plain values, and after an x so that none is still a word.
fn print_tree(
    name: &str,
    arity: usize,
    cap_height: usize,
    shapes: &[Shape],
    cap: &[u8],
    path: &[u8],
) {
    let sizes: Vec<_> = shapes
        .iter()
        .map(|(height, width)| format!("{height} {width}"))
        .collect();
    let (cap, path) = (hex::encode(cap), hex::encode(path));
    println!(
        "tree {name} {arity} {cap_height} {} x{cap} x{path} {}",
        opened(shapes),
        sizes.join(" ")
    );
}

/// Prints the least nonce that `solves` accepts, after a transcript of `observed` elements.
fn print_work(name: &str, observed: usize, solves: impl Fn(u64) -> bool) {
    println!(
        "work {name} {observed} {WORK_BITS} {}",
        (0..).find(|&nonce| solves(nonce)).unwrap()
    );
}

fn main() {
    println!("# From Plonky2 and Plonky3. In oracle/: cargo run --locked > ../known_answers.txt");
    println!("# tree HASH ARITY CAP_HEIGHT INDEX CAP SIBLINGS HEIGHT WIDTH...");
    println!("# work HASH OBSERVED BITS NONCE");
    plonky2_answers::print();
    plonky3_answers::print();
}
