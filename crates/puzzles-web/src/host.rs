//! What the module needs of the worker that runs it, which `page/engine/host.ts` provides.

use puzzles::{Budget, Cancel};
use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen(raw_module = "../engine/host.ts")]
extern "C" {
    #[wasm_bindgen(js_name = shouldStop)]
    fn should_stop() -> bool;

    #[wasm_bindgen(js_name = reportProgress)]
    fn report_progress(fraction: f64);

    #[wasm_bindgen(js_name = reportPanic)]
    fn report_panic(message: &str);
}

/// A panic and a failed allocation both end as a bare trap. Only the first comes by this hook,
/// which lets the page tell a bug from a lack of memory.
#[wasm_bindgen(start)]
fn start() {
    std::panic::set_hook(Box::new(|panic| report_panic(&panic.to_string())));
}

/// A budget that the page can stop, and whose progress it hears of.
pub fn budget() -> Budget {
    Budget::default()
        .cancel(Cancel::when(should_stop))
        .on_progress(|progress| {
            if let Some(fraction) = progress.fraction {
                report_progress(fraction);
            }
        })
}
