//! The `askmark` command.

/// A scan's rows are made on one thread and freed on another, for which the system's allocator takes a lock.
/// This one also asks for huge pages, without which a long message costs more in page faults than in parsing.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    askmark::cli::run(std::env::args_os()).into()
}
