//! The `wasm-bindgen` command as wasm-pack calls it, on wasm-bindgen's own library.
//!
//! The full command also holds a test runner and a web server, and takes over twice as long to build.

use std::error::Error;

use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["--version"] => println!("wasm-bindgen {}", env!("CARGO_PKG_VERSION")),
        [module, "--out-dir", folder, "--typescript", "--target", "web"] => Bindgen::new()
            .input_path(module)
            .web(true)?
            .typescript(true)
            .omit_default_module_path(false)
            .generate(folder)?,
        _ => return Err(format!("unexpected arguments {arguments:?}").into()),
    }
    Ok(())
}
