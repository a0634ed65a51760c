//! One allocator for the whole program, tree-sitter's C code included: a parse is mostly small
//! allocations, which the system's allocator serves more slowly.

use std::ffi::c_void;

use libmimalloc_sys::{mi_calloc, mi_free, mi_malloc, mi_realloc};

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// # Safety
///
/// No other thread may run yet, and nothing may have been parsed.
pub unsafe fn share_with_parsers() {
    let allocator = tree_sitter::Allocator { malloc, calloc, realloc, free: mi_free };
    // SAFETY: the four are of one family and never give null. The caller answers for the rest.
    unsafe { tree_sitter::set_allocator(Some(allocator)) };
}

unsafe extern "C" fn malloc(size: usize) -> *mut c_void {
    // SAFETY: here and below, the contract is that of the C function of the same name.
    granted(unsafe { mi_malloc(size) })
}

unsafe extern "C" fn calloc(count: usize, size: usize) -> *mut c_void {
    granted(unsafe { mi_calloc(count, size) })
}

unsafe extern "C" fn realloc(block: *mut c_void, size: usize) -> *mut c_void {
    granted(unsafe { mi_realloc(block, size) })
}

fn granted(block: *mut c_void) -> *mut c_void {
    if block.is_null() {
        std::alloc::handle_alloc_error(std::alloc::Layout::new::<u8>());
    }
    block
}
