//! Contexts, buffers and views, and what they refuse.

use std::num::NonZeroUsize;
use std::{mem, thread};

use verglas::*;

use crate::{device_tests, random, refused};

device_tests! {
    views_choose_elements: views,
    bad_arguments_are_errors: refusals,
    a_budget_is_kept: budget,
    contexts_that_share_a_buffer_are_ordered: two_contexts,
    the_host_waits_for_pinned_memory: pinned,
    buffers_stay_on_their_device: other_device,
    a_graph_replays_on_new_data: graph,
    a_rehearsal_gives_the_peak: rehearsal,
}

fn graph(ctx: &Context) -> Result<()> {
    let domain = Domain::<BabyBear>::new(ctx, 64)?;
    let options = NttOptions::default();
    let mut graph = Graph::record(ctx, Buffer::zeroed(ctx, 64)?, |on, x| {
        (0..3).try_for_each(|_| domain.ntt_in_place(on, &mut *x, options))
    })?;
    let other = ctx.fork()?;
    for seed in 0..2 {
        let mut wanted: Vec<BabyBear> = random(ctx, 64, seed)?;
        copy(&other, &wanted, graph.buffers_mut())?;
        graph.replay()?;
        assert_ne!(graph.buffers().download(&other)?, wanted);
        (0..3).try_for_each(|_| domain.ntt_in_place(ctx, &mut wanted, options))?;
        assert_eq!(graph.buffers().download(&other)?, wanted);
    }
    if ctx.device() != Device::Cpu {
        refused(Graph::record(ctx, vec![1u64], |on, x| fill_zero(on, x)), "cannot record");
        refused(
            Graph::record(ctx, PinnedBuffer::<u64>::zeroed(ctx, 1)?, |on, x| fill_zero(on, x)),
            "PinnedBuffer",
        );
        refused(Graph::record(ctx, (), |on, ()| on.synchronize()), "waits for the device");
    }
    Ok(())
}

fn rehearsal(ctx: &Context) -> Result<()> {
    let calls = |on: &Context| Buffer::<u64>::zeroed(on, 1000)?.download(on).map(drop);
    let needed = memory_needed(ctx, calls);
    if ctx.device() == Device::Cpu {
        refused(needed, "the CPU cannot rehearse");
    } else {
        assert_eq!((needed?, ctx.memory()?.peak), (8000, 0));
    }
    Ok(())
}

fn views(ctx: &Context) -> Result<()> {
    let mut buffer = Buffer::copy_of(ctx, &[0u64, 1, 2, 3, 4, 5, 6])?;
    assert_eq!(buffer.slice(1..)?.step_by(2)?.slice(1..)?.download(ctx)?, [3, 5]);
    assert_eq!(buffer.view().step_by(usize::MAX)?.download(ctx)?, [0]);
    assert!(buffer.view().step_by(3)?.slice(3..)?.download(ctx)?.is_empty());
    let (mut low, high) = buffer.view_mut().split_at(4)?;
    copy(ctx, &high, low.slice_mut(..=2)?)?;
    fill_zero(ctx, buffer.view_mut().step_by(6)?)?;
    assert_eq!(buffer.download(ctx)?, [0, 5, 6, 3, 4, 5, 0]);
    assert!(PinnedBuffer::<u64>::zeroed(ctx, 0)?.as_mut_slice()?.is_empty());
    Ok(())
}

fn refusals(ctx: &Context) -> Result<()> {
    let input: Vec<BabyBear> = random(ctx, 8, 1)?;
    let mut output = input.clone();
    let domain = Domain::new(ctx, 4)?;
    refused(vec::neg(ctx, &input[1..], &mut output), "7 elements");
    refused(domain.ntt_in_place(ctx, &mut output, NttOptions::default()), "8");
    refused(domain.ntt_in_place(ctx, output.rows_mut(3), NttOptions::default()), "3 vectors");
    refused(domain.ntt_in_place(ctx, output.rows_mut(0), NttOptions::default()), "at least one vector");
    refused(vec::gather(ctx, &input, &[8; 8], &mut output), "8");
    refused(input.slice(..=usize::MAX), "not within 8");
    refused(input.view().step_by(0), "step");
    refused(output.view_mut().split_at(9), "not within 8");
    refused(Domain::<BabyBear>::new(ctx, 3), "3");
    assert_eq!(output, input);
    Ok(())
}

fn budget(ctx: &Context) -> Result<()> {
    let options =
        ContextOptions { memory_budget: NonZeroUsize::new(4096), max_threads: NonZeroUsize::new(1) };
    let small = Context::with_options(&ctx.device().to_string(), options)?;
    for len in [513, usize::MAX] {
        assert_eq!(Buffer::<u64>::zeroed(&small, len).unwrap_err().kind(), ErrorKind::OutOfMemory);
    }
    let buffer = Buffer::<u64>::zeroed(&small.fork()?, 512)?;
    assert_eq!(small.memory()?.in_use, 4096);
    drop(buffer);
    assert_eq!((small.memory()?.in_use, small.memory()?.peak), (0, 4096));
    Ok(())
}

/// Nothing here orders the streams but the buffers themselves.
fn two_contexts(ctx: &Context) -> Result<()> {
    let (len, one) = (1 << 18, Goldilocks::from_stored(1));
    let forks = [ctx.fork()?, ctx.fork()?];
    let mut counts = Buffer::<Goldilocks>::zeroed(ctx, len)?;
    for fork in forks.iter().cycle().take(10) {
        vec::add_assign(fork, &mut counts, repeat(&one))?;
    }
    let halves: [_; 2] = counts.view_mut().split_at(len / 2)?.into();
    thread::scope(|scope| {
        for (fork, half) in forks.into_iter().zip(halves) {
            scope.spawn(move || vec::add_assign(&fork, half, repeat(&one)).unwrap());
        }
    });
    assert!(counts.download(ctx)?.iter().all(|count| count.stored() == 11));
    Ok(())
}

fn pinned(ctx: &Context) -> Result<()> {
    let len = 1 << 18;
    let (mut host, mut device) = (PinnedBuffer::<u64>::zeroed(ctx, len)?, Buffer::zeroed(ctx, len)?);
    host.as_mut_slice()?.fill(7);
    let forgotten = ctx.fork()?;
    copy(&forgotten, &host, &mut device)?;
    mem::forget(forgotten);
    host.as_mut_slice()?.fill(8);
    copy(ctx, &device, &mut host)?;
    drop(device);
    assert!(host.as_slice()?.iter().all(|&value| value == 7));
    Ok(())
}

fn other_device(ctx: &Context) -> Result<()> {
    let cpu = Context::new("cpu")?;
    if ctx.device() != Device::Cpu {
        refused(Buffer::<u64>::zeroed(ctx, 4)?.download(&cpu), "is on cuda");
    }
    // SAFETY: the call is refused, so the memory is never touched.
    let elsewhere = unsafe { View::from_device_ptr(std::ptr::without_provenance::<u64>(4096), 4, 999) }?;
    refused(elsewhere.download(ctx), "is on cuda:999");
    Ok(())
}

#[test]
fn devices_that_are_missing_are_errors() -> Result<()> {
    let found = devices()?;
    assert_eq!(found[0].device, Device::Cpu);
    assert!(found[0].processors > 0 && !found[0].model.is_empty());
    assert_eq!(require_cuda().is_ok(), found.len() > 1);
    assert_eq!(Context::best()?.device() == Device::Cpu, found.len() == 1);
    assert_eq!(Context::new("cuda:999").unwrap_err().kind(), ErrorKind::DeviceUnavailable);
    refused(Context::new("tpu"), "tpu");
    refused(Context::new("cpu\0"), "null byte");
    assert_eq!(version(), env!("CARGO_PKG_VERSION"));
    Ok(())
}
