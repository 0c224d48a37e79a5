//! The RHI over SDL_GPU, and the sprite batcher.
