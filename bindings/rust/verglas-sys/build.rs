//! Builds the C++ library, or finds the installed one, and links it.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};
use std::{env, fs};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

fn main() -> ExitCode {
    if let Err(error) = link() {
        eprintln!("error: {error}");
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
}

fn link() -> Result<()> {
    if setting("DOCS_RS").is_some() {
        return Ok(());
    }
    let shared = setting("VERGLAS_SHARED").is_some_and(|value| value != "0");
    let library = match setting("VERGLAS_PREFIX") {
        Some(prefix) => Library::installed(Path::new(&prefix))?,
        None if shared => return Err("VERGLAS_SHARED needs VERGLAS_PREFIX".into()),
        None => Library::build()?,
    };
    library.require_version()?;
    println!("cargo::rustc-link-search=native={}", library.folder.display());
    if shared {
        println!("cargo::rustc-link-lib=dylib=verglas");
        return Ok(());
    }
    println!("cargo::rustc-link-lib=static:-bundle=verglas");
    for flag in library.property("Libs.private")?.split_whitespace() {
        match flag.split_at_checked(2) {
            Some(("-L", folder)) => println!("cargo::rustc-link-search=native={folder}"),
            Some(("-l", name)) => println!("cargo::rustc-link-lib={name}"),
            _ => return Err(format!("verglas.pc has the unknown flag {flag}").into()),
        }
    }
    Ok(())
}

/// An environment variable that is set and not empty.
fn setting(name: &str) -> Option<String> {
    println!("cargo::rerun-if-env-changed={name}");
    env::var(name).ok().filter(|value| !value.is_empty())
}

struct Library {
    folder: PathBuf,
    /// The text of its `verglas.pc`.
    description: String,
}

impl Library {
    fn installed(prefix: &Path) -> Result<Self> {
        if prefix.is_relative() {
            return Err(format!("VERGLAS_PREFIX must be an absolute path, not {}", prefix.display()).into());
        }
        let multiarch = format!("lib/{}-linux-gnu", env::var("CARGO_CFG_TARGET_ARCH")?);
        for folder in ["lib", "lib64", &multiarch].map(|name| prefix.join(name)) {
            if let Ok(description) = fs::read_to_string(folder.join("pkgconfig/verglas.pc")) {
                println!("cargo::rerun-if-changed={}", folder.join("libverglas.a").display());
                return Ok(Self { folder, description });
            }
        }
        Err(format!("VERGLAS_PREFIX is {}, which has no lib/pkgconfig/verglas.pc", prefix.display()).into())
    }

    fn build() -> Result<Self> {
        if env::var("TARGET")? != env::var("HOST")? {
            return Err("to cross-compile, install Verglas for the target and set VERGLAS_PREFIX".into());
        }
        let features = env::var("CARGO_CFG_FEATURE")?;
        let (cuda, fields): (Vec<_>, Vec<_>) =
            features.split(',').filter(|name| !name.is_empty()).partition(|&name| name == "cuda");
        if fields.is_empty() {
            return Err("enable the feature of a curve or a field, such as bn254 or babybear".into());
        }
        println!("cargo::rerun-if-changed=cpp");
        for name in ["CXX", "CXXFLAGS", "CUDACXX", "CUDAHOSTCXX", "CUDAARCHS"] {
            println!("cargo::rerun-if-env-changed={name}");
        }

        // Through this link every build sees the sources at one relative path, so they share ccache's
        // entries.
        let out = PathBuf::from(env::var("OUT_DIR")?);
        let source = out.join("source");
        if source.is_symlink() {
            fs::remove_file(&source)?;
        }
        std::os::unix::fs::symlink(Path::new(&env::var("CARGO_MANIFEST_DIR")?).join("cpp"), &source)?;

        // CMake reads the compilers' variables only when it has no cache. Objects that are current survive.
        let build = out.join("build");
        let cache = build.join("CMakeCache.txt");
        if cache.exists() {
            fs::remove_file(cache)?;
        }
        cmake(
            &out,
            &[
                "-Ssource",
                "-Bbuild",
                "-DCMAKE_BUILD_TYPE=Release",
                "-DVERGLAS_ICICLE=OFF",
                "-DVERGLAS_TESTS=OFF",
                "-DVERGLAS_TOOLS=OFF",
                &format!("-DVERGLAS_CUDA={}", if cuda.is_empty() { "OFF" } else { "ON" }),
                &format!("-DVERGLAS_FIELDS={}", fields.join(";")),
            ],
        )?;
        cmake(&out, &["--build", "build", "--target", "verglas", "--parallel", &env::var("NUM_JOBS")?])?;
        let description = fs::read_to_string(build.join("generated/verglas.pc"))?;
        Ok(Self { folder: build.join("lib"), description })
    }

    fn property(&self, name: &str) -> Result<&str> {
        let value = self.description.lines().find_map(|line| line.strip_prefix(name)?.strip_prefix(':'));
        Ok(value.ok_or(format!("verglas.pc has no {name}"))?.trim())
    }

    /// The C interface only grows, so any later library serves too.
    fn require_version(&self) -> Result<()> {
        let numbers =
            |version: &str| version.split('.').map(str::parse).collect::<std::result::Result<Vec<u32>, _>>();
        let (found, needed) = (self.property("Version")?, env!("CARGO_PKG_VERSION"));
        if numbers(found)? < numbers(needed)? {
            return Err(format!("the library is version {found}, and this crate needs {needed}").into());
        }
        Ok(())
    }
}

fn cmake(folder: &Path, arguments: &[&str]) -> Result<()> {
    let status = Command::new("cmake")
        .args(arguments)
        .current_dir(folder)
        .env("CCACHE_BASEDIR", folder)
        .env("CCACHE_NOHASHDIR", "1")
        .stdout(std::io::stderr())
        .status()
        .map_err(|error| format!("cannot run cmake ({error}): install it, or set VERGLAS_PREFIX"))?;
    if !status.success() {
        return Err(format!("cmake {} failed with {status}", arguments.join(" ")).into());
    }
    Ok(())
}
