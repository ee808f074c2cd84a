//! The core against a bare pulldown-cmark pass, over JSON Lines named by `ASKMARK_MESSAGES` or else `corpus/`.
#![allow(missing_docs)]

use std::hint::black_box;
use std::time::Instant;
use std::{env, fs};

use criterion::{Criterion, Throughput, criterion_group, criterion_main};

type Pass = fn(&str) -> usize;

const PASSES: [(&str, Pass); 3] = [
    ("pulldown-cmark", |text| pulldown_cmark::Parser::new(text).into_offset_iter().count()),
    ("parse", |text| askmark::parse(text).questions.len()),
    ("might_ask", |text| askmark::might_ask(text).into()),
];
const ROUNDS: usize = 101;

fn messages() -> Vec<String> {
    let Ok(path) = env::var("ASKMARK_MESSAGES") else {
        let files = walkdir::WalkDir::new("corpus").into_iter().map(|entry| entry.unwrap().into_path());
        return files
            .filter(|path| path.extension() == Some("md".as_ref()))
            .map(|path| fs::read_to_string(path).unwrap())
            .collect();
    };
    let text =
        |line| serde_json::from_str::<serde_json::Value>(line).unwrap()["text"].as_str().unwrap().to_owned();
    fs::read_to_string(path).unwrap().lines().map(text).collect()
}

fn run(pass: Pass, messages: &[String]) -> usize {
    messages.iter().map(|text| pass(black_box(text))).sum()
}

fn throughput(criterion: &mut Criterion) {
    let messages = messages();
    let mut group = criterion.benchmark_group("messages");
    group
        .sample_size(20)
        .throughput(Throughput::BytesDecimal(messages.iter().map(|text| text.len() as u64).sum()));
    for (name, pass) in PASSES {
        group.bench_function(name, |bencher| bencher.iter(|| run(pass, &messages)));
    }
}

/// Criterion times one pass after the other, so a busy spell on the machine skews their ratio. Here they take turns.
fn ratios(_: &mut Criterion) {
    let messages = messages();
    let seconds = |pass| {
        let started = Instant::now();
        black_box(run(pass, &messages));
        started.elapsed().as_secs_f64()
    };
    let [(baseline_name, baseline), others @ ..] = PASSES;
    for (name, pass) in others {
        let mut ratios = [(); ROUNDS].map(|()| seconds(baseline) / seconds(pass));
        ratios.sort_by(f64::total_cmp);
        let [low, median, high] = [1, 2, 3].map(|quarter| ratios[ROUNDS * quarter / 4]);
        println!(
            "{name}: {median:.2} times {baseline_name} (quartiles {low:.2} and {high:.2}, {ROUNDS} rounds)"
        );
    }
}

criterion_group!(benches, throughput, ratios);
criterion_main!(benches);
