//! SDL leaves out, without a word, each back end whose headers are absent when it is built.

use std::ffi::{CStr, c_char, c_int};

/// The names of the drivers that this build has, by SDL's two functions for video or for audio.
pub(crate) fn built_in(
    count: unsafe extern "C" fn() -> c_int,
    name: unsafe extern "C" fn(c_int) -> *const c_char,
) -> Vec<String> {
    // SAFETY: both may be called at any time, and an index below the count gives a static string.
    unsafe { (0..count()).map(|index| CStr::from_ptr(name(index)).to_string_lossy().into_owned()).collect() }
}

/// The cause and the cure, if the build has none of the drivers that would serve.
pub(crate) fn none_of(wanted: &[&str], built_in: &[String]) -> Option<String> {
    let cure = "install the packages that docs/installing.md lists, and build it again from nothing";
    let has_one = built_in.iter().any(|driver| wanted.contains(&driver.as_str()));
    (!has_one).then(|| format!("the engine was built without the headers for {}: {cure}", wanted.join(" or ")))
}

#[cfg(test)]
#[test]
fn only_a_back_end_that_was_left_out_is_blamed() {
    use sdl3::sys::video::{SDL_GetNumVideoDrivers, SDL_GetVideoDriver};

    let drivers = built_in(SDL_GetNumVideoDrivers, SDL_GetVideoDriver);
    assert_eq!(none_of(&["haiku", "offscreen"], &drivers), None);
    assert!(none_of(&["haiku", "qnx"], &drivers).unwrap().contains("without the headers for haiku or qnx: install"));
}
