//! The `askmark` command.

fn main() -> std::process::ExitCode {
    askmark::cli::run(std::env::args_os()).into()
}
