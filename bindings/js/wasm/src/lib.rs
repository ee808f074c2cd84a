//! askmark for JavaScript. Text goes in through one buffer and JSON comes out through another,
//! so a call makes one copy each way and leaves nothing to free.

#[cfg(feature = "answering")]
mod answering;
#[cfg(feature = "parse")]
mod parse;
#[cfg(any(feature = "answering", feature = "tools"))]
mod request;
#[cfg(feature = "tools")]
mod tools;

use std::cell::RefCell;

type Outcome = Result<(), Box<dyn std::error::Error>>;

/// Smaller and faster than the default.
#[cfg(target_family = "wasm")]
#[global_allocator]
static ALLOCATOR: talc::wasm::WasmDynamicTalc = talc::wasm::new_wasm_dynamic_allocator();

thread_local! {
    static INPUT: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
    static OUTPUT: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
}

/// Makes room for `size` bytes of input, and returns where they go.
#[unsafe(no_mangle)]
pub extern "C" fn input(size: usize) -> *mut u8 {
    INPUT.with_borrow_mut(|input| {
        input.resize(size, 0);
        input.as_mut_ptr()
    })
}

/// Where the last call's output is.
#[unsafe(no_mangle)]
pub extern "C" fn output() -> *const u8 {
    OUTPUT.with_borrow(|output| output.as_ptr())
}

/// Returns the size of the output. It is negative where the output is an error's message.
fn exchange(size: usize, work: impl FnOnce(&str, &mut Vec<u8>) -> Outcome) -> isize {
    INPUT.with_borrow(|input| {
        OUTPUT.with_borrow_mut(|output| {
            output.clear();
            match simdutf8::basic::from_utf8(&input[..size])
                .map_err(Into::into)
                .and_then(|text| work(text, output))
            {
                Ok(()) => output.len().cast_signed(),
                Err(error) => {
                    *output = error.to_string().into_bytes();
                    -output.len().cast_signed()
                }
            }
        })
    })
}
