//! Hashes, permutations and trees.

use ark_bn254::Fr;
use ark_ff::MontFp;
use verglas::hash::*;
use verglas::merkle::*;
use verglas::poseidon::*;
use verglas::{Array, ArrayMut, Buffer, Context, Goldilocks, Result};

use crate::{device_tests, random, refused};

device_tests! {
    byte_hashes: bytes,
    circom_from_its_name_and_from_grain: circom,
    the_authors_poseidon2_from_grain: poseidon2,
    poseidon_in_the_optimised_form: optimised,
    sponges_and_proofs_of_work: sponges,
    trees_open_and_verify: trees,
}

fn bytes(ctx: &Context) -> Result<()> {
    let sha256 = Hasher::<u8>::new(ctx, "sha256")?;
    // FIPS 180's first example.
    let abc = sha256.hash(b"abc")?;
    assert_eq!(abc[..8], 0xba78_16bf_8f01_cfea_u64.to_be_bytes());
    let mut digests = [0; 64];
    sha256.hash_batch(ctx, &Matrices::from_iter([b"xayb".columns(2), b"zc".rows(2)]), &mut digests)?;
    assert_eq!(digests[32..], abc);
    let options = ByteHashOptions { prefix: b"a", digest_size: Some(5), ..Default::default() };
    assert_eq!(Hasher::<u8, u8>::bytes(ctx, ByteHash::Sha256, options)?.hash(b"bc")?, abc[..5]);

    let options = ByteHashOptions { encoding: Encoding::BigEndian, ..Default::default() };
    let of_elements = Hasher::<Goldilocks, u8>::bytes(ctx, ByteHash::Sha256, options)?;
    assert_eq!(of_elements.hash(&[Goldilocks::from_stored(5)])?, sha256.hash(&5u64.to_be_bytes())?);

    let nonce = sha256.grind(ctx, b"abc", BytePuzzle { bits: 8, ..Default::default() })?;
    assert_eq!(sha256.hash(&[&b"abc"[..], &nonce.to_le_bytes()].concat())?[0], 0);

    assert!(presets::<Goldilocks>()?.contains(&"poseidon-plonky2"));
    refused(Hasher::<Goldilocks>::new(ctx, "sha256"), "digests of u8, not of goldilocks");
    refused(Hasher::<u8>::new(ctx, "md5"), "md5");
    refused(sha256.hash_batch(ctx, b"abc", &mut digests), "64");
    Ok(())
}

fn circom(ctx: &Context) -> Result<()> {
    let message = [Fr::from(1), Fr::from(2)];
    // circomlib's Poseidon of (1, 2).
    let expected: [Fr; 1] =
        [MontFp!("7853200120776062878684798364095072458815029376092732009249414926327459813530")];
    assert_eq!(Hasher::<Fr>::with_inputs(ctx, "poseidon-circom", 2)?.hash(&message)?, expected);

    let shape = Shape { width: 3, exponent: 5, full_rounds: 8, partial_rounds: 57 };
    let permutation = Poseidon::grain(shape, GrainOptions::default())?.permutation(ctx)?;
    let options =
        SpongeOptions { rate_offset: 1, padding: SpongePadding::Exact, ..SpongeOptions::with_rate(2) };
    assert_eq!(Hasher::sponge(ctx, &permutation, options)?.compress(&message)?, expected);
    let tagged = Hasher::sponge(ctx, &permutation, SpongeOptions { tag: Some(message[1]), ..options })?;
    let mut state = [message[1], message[0], message[1]];
    permutation.permute_in_place(ctx, &mut state)?;
    assert_eq!(tagged.hash(&message)?, state[..1]);
    refused(
        Poseidon::<Fr>::grain(Shape { width: usize::MAX, ..shape }, GrainOptions::default()),
        "above 1023",
    );
    Ok(())
}

/// With no partial rounds, the two forms differ only in where constants are added and in the side of the
/// matrix.
fn optimised(ctx: &Context) -> Result<()> {
    let shape = Shape { width: 2, exponent: 5, full_rounds: 2, partial_rounds: 0 };
    let mds = [2, 1, 1, 3].map(Fr::from).to_vec();
    let usual = Poseidon { shape, round_constants: [4, 5, 2, 1].map(Fr::from).into(), mds: mds.clone() };
    let optimised = OptimisedPoseidon {
        shape,
        round_constants: [4, 5, 1, 0].map(Fr::from).into(),
        pre_sparse_matrix: mds.clone(),
        mds,
        sparse_matrices: Vec::new(),
    };
    let mut states = [[Fr::from(6), Fr::from(7)]; 2];
    usual.permutation(ctx)?.permute_in_place(ctx, &mut states[0])?;
    optimised.unchecked_permutation(ctx)?.permute_in_place(ctx, &mut states[1])?;
    assert_eq!(states[0], states[1]);
    Ok(())
}

fn poseidon2(ctx: &Context) -> Result<()> {
    let shape = Shape { width: 3, exponent: 5, full_rounds: 8, partial_rounds: 56 };
    let own =
        Poseidon2::grain(shape, Poseidon2Block::Authors, [1, 1, 2].map(Fr::from).into())?.permutation(ctx)?;
    let preset = Hasher::<Fr>::new(ctx, "poseidon2-authors-bn254-3")?.permutation()?;
    let mut states = random(ctx, 2 * preset.width(), 1)?;
    let mut expected = states.clone();
    preset.permute(ctx, states.rows(2), expected.rows_mut(2))?;
    own.permute_in_place(ctx, states.rows_mut(2))?;
    assert_eq!(states, expected);
    Ok(())
}

fn sponges(ctx: &Context) -> Result<()> {
    let hasher = Hasher::<Goldilocks>::new(ctx, "poseidon-plonky2")?;
    let mut state: Vec<Goldilocks> = random(ctx, 12, 1)?;
    let mut sponges = Sponges::new(ctx, &hasher, 1)?;
    sponges.absorb(ctx, &state[..5])?;
    sponges.absorb(&ctx.fork()?, &state[5..])?;
    let mut digest = Buffer::zeroed(ctx, hasher.digest_size())?;
    sponges.squeeze(ctx, &mut digest)?;
    assert_eq!(digest.download(ctx)?, hasher.hash(&state)?);

    let permutation = hasher.permutation()?;
    let puzzle = PermutationPuzzle { bits: 8, zeros: Zeros::Trailing, nonce_index: 3, response_index: 7 };
    state[3] = Goldilocks::from_stored(permutation.grind(ctx, &state, puzzle)?);
    permutation.permute_in_place(ctx, &mut state)?;
    assert!(state[7].stored().trailing_zeros() >= 8);
    Ok(())
}

fn trees(ctx: &Context) -> Result<()> {
    let (leaf, node) = (Hasher::<Goldilocks, u8>::new(ctx, "blake3")?, Hasher::<u8>::new(ctx, "sha256")?);
    let values: Vec<Goldilocks> = random(ctx, 9 * 5, 1)?;
    let matrix = Buffer::copy_of(ctx, &values)?;
    let options = MerkleOptions { arity: 3, ..Default::default() };
    let tree = MerkleTree::with_hashers(ctx, &leaf, &node, matrix.rows(9), options)?;
    assert_eq!((tree.leaf_count(), tree.path_length()), (9, 2));
    let cap = tree.cap(&ctx.fork()?)?;
    let mut opening = tree.open(ctx, matrix.rows(9), &[7])?.remove(0);
    assert_eq!(opening.rows, [&values[35..40]]);
    assert_eq!(tree.open_siblings(ctx, &[7])?[0].siblings, opening.siblings);
    assert!(tree.verifier()?.verify(&cap, &opening)?);
    refused(tree.open(ctx, matrix.rows(9), &[9]), "9");

    let level = tree.level(1)?;
    drop(tree);
    assert_eq!(node.compress(&level.download(ctx)?)?, cap);

    let verifier =
        MerkleVerifier::with_hashers(&leaf, &node, &[MatrixShape { height: 9, width: 5 }], options)?;
    assert!(verifier.verify(&cap, &opening)?);
    assert!(!verifier.verify(&cap, &Opening { index: 6, ..opening.clone() })?);
    opening.siblings.pop();
    assert!(!verifier.verify(&cap, &opening)?);
    Ok(())
}
