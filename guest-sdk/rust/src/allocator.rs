//! Puts large byte buffers on cache lines.
//!
//! The engine copies each column into a `Vec<u8>` that it asks this allocator for. Aligned, the column can be used in
//! place as any type, and the copy stays clear of the slow paths that some CPUs have for skewed addresses.

use std::alloc::{GlobalAlloc, Layout, System};

#[global_allocator]
static ALLOCATOR: CacheLines = CacheLines;

struct CacheLines;

fn widened(layout: Layout) -> Layout {
    if layout.align() == 1 && layout.size() >= 1024 { layout.align_to(64).unwrap_or(layout) } else { layout }
}

// SAFETY: it is the system's allocator, and a block is freed with the same widened layout that it was made with.
unsafe impl GlobalAlloc for CacheLines {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: widening keeps the size.
        unsafe { System.alloc(widened(layout)) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: `alloc` made the block with this layout.
        unsafe { System.dealloc(block, widened(layout)) }
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        // SAFETY: the caller promises that the new layout is valid, and that the block has the old one.
        unsafe {
            let new = Layout::from_size_align_unchecked(size, layout.align());
            if widened(new).align() == widened(layout).align() {
                return System.realloc(block, widened(layout), size);
            }
            let moved = self.alloc(new);
            if !moved.is_null() {
                block.copy_to_nonoverlapping(moved, layout.size().min(size));
                self.dealloc(block, layout);
            }
            moved
        }
    }
}
