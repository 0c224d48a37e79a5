#[doc(hidden)]
#[macro_export]
macro_rules! log_at {
    ($level:ident, $category:expr, $($format:tt)+) => {
        if $crate::level_enabled($crate::Level::$level) {
            $crate::log($crate::Level::$level, $category, ::std::format_args!($($format)+))
        }
    };
}

/// Logs at [`Level::Trace`]: a category, then a format string. A hidden level evaluates neither.
#[macro_export]
macro_rules! trace {
    ($category:expr, $($format:tt)+) => { $crate::log_at!(Trace, $category, $($format)+) };
}

/// Logs at [`Level::Info`], as [`trace!`] does.
#[macro_export]
macro_rules! info {
    ($category:expr, $($format:tt)+) => { $crate::log_at!(Info, $category, $($format)+) };
}

/// Logs at [`Level::Warn`], as [`trace!`] does.
#[macro_export]
macro_rules! warn {
    ($category:expr, $($format:tt)+) => { $crate::log_at!(Warn, $category, $($format)+) };
}

/// Logs at [`Level::Error`], as [`trace!`] does.
#[macro_export]
macro_rules! error {
    ($category:expr, $($format:tt)+) => { $crate::log_at!(Error, $category, $($format)+) };
}

/// Logs at [`Level::Fatal`], as [`trace!`] does.
#[macro_export]
macro_rules! fatal {
    ($category:expr, $($format:tt)+) => { $crate::log_at!(Fatal, $category, $($format)+) };
}
