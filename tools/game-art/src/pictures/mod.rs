pub(crate) fn files() -> Vec<crate::File> {
    Vec::new()
}
