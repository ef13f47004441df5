//! The program.

/// Scripts make and drop many small lists, and readers free a block only to want another.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    chs::main()
}
