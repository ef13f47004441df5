//! The program.

fn main() -> std::process::ExitCode {
    chs::main()
}
