//! One job's files and its timing.

use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

pub type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

/// A value that lies in memory as it does in the files.
///
/// # Safety
/// The type must consist of integer limbs alone, with no padding.
pub unsafe trait Limbs: Copy + Default {}

pub struct Job<'a> {
    pub work: &'a str,
    pub size: usize,
    inputs: &'a Path,
    output: PathBuf,
}

impl<'a> Job<'a> {
    pub fn new(name: &'a str, inputs: &'a Path, outputs: &Path) -> Result<Self> {
        let (work, log_size) = name.split_once('-').ok_or("a job is WORK-LOG_SIZE")?;
        Ok(Self {
            work,
            size: 2usize
                .checked_pow(log_size.parse()?)
                .ok_or("the job is too large")?,
            inputs,
            output: outputs.join(name),
        })
    }

    /// The first `count` values of an input file.
    pub fn read<T: Limbs>(&self, name: &str, count: usize) -> Result<Vec<T>> {
        let mut values = vec![T::default(); count];
        let length = size_of_val(values.as_slice());
        // SAFETY: the bytes are those of `values`, and any bytes make valid limbs.
        let bytes = unsafe { std::slice::from_raw_parts_mut(values.as_mut_ptr().cast(), length) };
        File::open(self.inputs.join(name))
            .and_then(|mut file| file.read_exact(bytes))
            .map_err(|error| format!("cannot read {count} values from {name}: {error}"))?;
        Ok(values)
    }

    pub fn write<T: Limbs>(&self, result: &[T]) -> Result<()> {
        // SAFETY: the bytes are those of `result`, which has no padding.
        let bytes: &[u8] =
            unsafe { std::slice::from_raw_parts(result.as_ptr().cast(), size_of_val(result)) };
        Ok(fs::write(&self.output, bytes)?)
    }
}

/// How long `call` takes.
pub fn timed(call: impl FnOnce()) -> Duration {
    let start = Instant::now();
    call();
    start.elapsed()
}

/// Warms `run` up, repeats it, and prints the times that it returns as a JSON array of milliseconds.
pub fn measure(mut run: impl FnMut() -> Duration) {
    let mut sample = |runs, duration| {
        let mut milliseconds = Vec::new();
        let end = Instant::now() + duration;
        while milliseconds.len() < runs || Instant::now() < end {
            milliseconds.push(run().as_secs_f64() * 1e3);
        }
        milliseconds
    };
    sample(1, Duration::from_millis(50));
    println!("{:?}", sample(5, Duration::from_millis(200)));
}
