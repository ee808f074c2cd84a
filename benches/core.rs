//! The core against a bare pulldown-cmark pass, over JSON Lines named by `ASKMARK_MESSAGES` or else `corpus/`.
#![allow(missing_docs)]

use std::hint::black_box;
use std::{env, fs};

use criterion::{Criterion, Throughput, criterion_group, criterion_main};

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

fn passes(criterion: &mut Criterion) {
    let messages = messages();
    type Pass = fn(&str) -> usize;
    let passes: [(&str, Pass); 3] = [
        ("pulldown-cmark", |text| pulldown_cmark::Parser::new(text).into_offset_iter().count()),
        ("parse", |text| askmark::parse(text).questions.len()),
        ("might_ask", |text| askmark::might_ask(text).into()),
    ];
    let mut group = criterion.benchmark_group("messages");
    group
        .sample_size(20)
        .throughput(Throughput::BytesDecimal(messages.iter().map(|text| text.len() as u64).sum()));
    for (name, pass) in passes {
        group.bench_function(name, |bencher| {
            bencher.iter(|| messages.iter().map(|text| pass(black_box(text))).sum::<usize>())
        });
    }
}

criterion_group!(benches, passes);
criterion_main!(benches);
