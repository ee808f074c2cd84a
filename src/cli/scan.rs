//! `askmark scan`.

#[derive(clap::Args)]
pub(super) struct Args { #[arg(long)] json: bool, path: String }

pub(super) fn run(_: Args) -> anyhow::Result<super::Exit> {
    for line in std::io::stdin().lines() {
        let v: serde_json::Value = serde_json::from_str(&line?)?;
        let p = crate::parse(v["text"].as_str().unwrap());
        if !p.questions.is_empty() { println!("{}", serde_json::json!({"id": v["id"], "questions": p.questions, "control": p.control})); }
    }
    Ok(super::Exit::Done)
}
