//! `cargo xtask bench`: the figures of docs/benchmarks.md, on boards that the program deals itself.

use std::io::{BufRead, BufReader, Write};
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Context, ensure};
use clap::ValueEnum;
use serde_json::Value;

use crate::shell;

#[derive(clap::Args)]
pub struct Args {
    /// Runs only these benchmarks [default: all of them].
    benchmarks: Vec<Benchmark>,
    /// The seed that the boards are dealt from.
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Takes no more boards than this for any benchmark, for a quick look.
    #[arg(long, value_parser = clap::value_parser!(u32).range(1..))]
    boards: Option<u32>,
    /// Measures this program instead of making a release build.
    #[arg(long)]
    program: Option<PathBuf>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Benchmark {
    /// Ordinary 4x4 boards, each in a process of its own, with an empty cache and with a full one.
    Start,
    /// Building the 4x4 tables.
    Build,
    /// A batch of 4x4 boards: on one thread, with the portable kernel, and on all cores.
    Batch,
    /// 4x4 boards by the textbook method and by the solver, side by side.
    Textbook,
    /// A batch of 4x4 boards in the multi-tile metric.
    Multi,
    /// The mean length of short solutions, from 5x5 to 100x100.
    Short,
    /// The time and memory of a first solution, up to 256x256.
    First,
}

struct Bench {
    program: PathBuf,
    cache: PathBuf,
    seed: u64,
    most_boards: u32,
}

/// What one process printed, and what it took.
struct Run {
    answers: Vec<Value>,
    seconds: f64,
    /// Where the system says.
    peak_megabytes: Option<f64>,
}

impl Run {
    fn mean(&self, field: &str) -> f64 {
        self.answers.iter().filter_map(|answer| answer[field].as_f64()).sum::<f64>() / self.answers.len() as f64
    }

    fn report(&self, what: &str) {
        let (count, seconds, nodes) = (self.answers.len(), self.seconds, self.mean("nodes"));
        let each = 1e3 * seconds / count as f64;
        println!("{what}: {count} boards in {seconds:.2} s, {each:.3} ms and {nodes:.0} nodes a board");
    }
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    if args.program.is_none() {
        shell::run(shell::cargo().args(["build", "--release", "--locked"]))?;
    }
    let target = shell::target_folder();
    let program = args.program.clone().unwrap_or_else(|| target.join("release/fifteen"));
    let bench = Bench {
        program,
        cache: target.join("bench-tables"),
        seed: args.seed,
        most_boards: args.boards.unwrap_or(u32::MAX),
    };
    let wanted = |benchmark: &&Benchmark| args.benchmarks.is_empty() || args.benchmarks.contains(benchmark);
    Benchmark::value_variants().iter().filter(wanted).try_for_each(|benchmark| match benchmark {
        Benchmark::Start => bench.start(),
        Benchmark::Build => bench.build(),
        Benchmark::Batch => bench.batch(),
        Benchmark::Textbook => bench.textbook(),
        Benchmark::Multi => bench.multi(),
        Benchmark::Short => bench.short(),
        Benchmark::First => bench.first(),
    })
}

impl Bench {
    fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(&self.program);
        command.args(arguments.split(' ')).env("FIFTEEN_CACHE_DIR", &self.cache);
        command
    }

    fn output(&self, arguments: &str) -> anyhow::Result<String> {
        shell::output(&mut self.command(arguments))
    }

    fn deal(&self, side: usize, count: u32) -> anyhow::Result<String> {
        let count = count.min(self.most_boards);
        self.output(&format!("generate --size {side}x{side} --count {count} --seed {}", self.seed))
    }

    /// Times a whole `solve`. Its input stays open until the last answer, so that its memory can still be read.
    fn solve(&self, command: &mut Command, boards: &str) -> anyhow::Result<Run> {
        let started = Instant::now();
        let mut child = command.arg("--json").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        let (mut input, output) = (child.stdin.take().context("no input")?, child.stdout.take().context("no output")?);
        let lines: Vec<String> = std::thread::scope(|scope| {
            scope.spawn(|| input.write_all(boards.as_bytes()));
            BufReader::new(output).lines().take(boards.lines().count()).collect::<Result<_, _>>()
        })?;
        let status = std::fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap_or_default();
        let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.split_whitespace().next()?.parse().ok());
        drop(input);
        ensure!(child.wait()?.success(), "a board was not solved");
        let seconds = started.elapsed().as_secs_f64();
        let answers = lines.iter().map(|line| serde_json::from_str(line)).collect::<Result<_, _>>()?;
        Ok(Run { answers, seconds, peak_megabytes: peak.map(|kilobytes: f64| kilobytes / 1024.0) })
    }

    fn start(&self) -> anyhow::Result<()> {
        let boards = self.deal(4, 21)?;
        for (cache, empties) in [("an empty", true), ("a full", false)] {
            self.output(if empties { "tables clean" } else { "tables build 4x4" })?;
            let mut seconds = Vec::new();
            for board in boards.split_inclusive('\n') {
                if empties {
                    self.output("tables clean")?;
                }
                seconds.push(self.solve(&mut self.command("solve"), board)?.seconds);
            }
            seconds.sort_by(f64::total_cmp);
            let (count, median, longest) = (seconds.len(), seconds[seconds.len() / 2], seconds[seconds.len() - 1]);
            println!("one 4x4 board with {cache} cache: median {median:.3} s, longest of {count} {longest:.3} s");
        }
        Ok(())
    }

    fn build(&self) -> anyhow::Result<()> {
        self.output("tables clean")?;
        let started = Instant::now();
        self.output("tables build 4x4 --threads 1")?;
        println!("building the 4x4 tables on one thread: {:.1} s", started.elapsed().as_secs_f64());
        Ok(())
    }

    fn batch(&self) -> anyhow::Result<()> {
        let boards = self.deal(4, 10_000)?;
        self.output("tables build 4x4")?;
        self.solve(&mut self.command("solve --threads 1"), &boards)?.report("4x4, one thread");
        let mut portable = self.command("solve --threads 1");
        self.solve(portable.env("FIFTEEN_KERNEL", "portable"), &boards)?.report("4x4, one thread, portable kernel");
        self.solve(&mut self.command("solve"), &boards)?.report("4x4, all cores");
        Ok(())
    }

    fn textbook(&self) -> anyhow::Result<()> {
        let boards = tempfile::NamedTempFile::new()?;
        std::fs::write(&boards, self.deal(4, 1000)?)?;
        shell::run(self.command("compare --with ida:pdb-7-8,fifteen --memory 2G").arg(boards.path()))
    }

    fn multi(&self) -> anyhow::Result<()> {
        self.output("tables build 4x4 --metric multi")?;
        let mut solve = self.command("solve --threads 1 --metric multi");
        self.solve(&mut solve, &self.deal(4, 3000)?)?.report("4x4, multi-tile metric, one thread");
        Ok(())
    }

    fn short(&self) -> anyhow::Result<()> {
        for side in [5, 6, 7, 10, 30, 100] {
            let run = self.solve(&mut self.command("solve --threads 1"), &self.deal(side, 4)?)?;
            let (length, bound) = (run.mean("length"), run.mean("lower_bound"));
            let cubed = length / side.pow(3) as f64;
            println!(
                "{side}x{side} in 5 s on one thread: mean length {length:.1} ({cubed:.3} n³), lower bound {bound:.1}"
            );
        }
        Ok(())
    }

    fn first(&self) -> anyhow::Result<()> {
        for side in [25, 80, 256] {
            let run =
                self.solve(&mut self.command("solve --threads 1 --max-length 1000000000"), &self.deal(side, 1)?)?;
            let (length, seconds) = (run.mean("length"), run.mean("seconds"));
            let memory = run.peak_megabytes.map_or(String::new(), |megabytes| format!(", {megabytes:.0} MB"));
            println!(
                "first solution of {side}x{side}: {length} moves in {seconds:.3} s ({:.0} ns a move){memory}",
                1e9 * seconds / length
            );
        }
        Ok(())
    }
}
