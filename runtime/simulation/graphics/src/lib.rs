//! What to draw: images, sprites, cameras and the render snapshot.
