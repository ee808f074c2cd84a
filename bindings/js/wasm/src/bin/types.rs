//! Writes the TypeScript types, a file each, into the folder that its argument names.

use askmark::check::Limits;
use askmark::tools::Call;
use askmark::*;
use ts_rs::{Config, TS};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let folder = std::env::args().nth(1).ok_or("name the folder")?;
    let config = Config::new().with_out_dir(folder).with_import_extension(Some("js"));
    macro_rules! export {
        ($($root:ty),*) => { $(<$root>::export_all(&config)?;)* };
    }
    export!(
        Parsed,
        Reading,
        ReplyOptions,
        Saw,
        Draft,
        DraftView,
        Action,
        Turn,
        Liveness,
        Layout,
        Status,
        Words,
        Span,
        Call,
        Limits
    );
    Ok(())
}
