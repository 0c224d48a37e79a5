use super::Job;
use crate::error::Error;

pub(super) fn compile(_: &Job) -> Result<Vec<u8>, Error> {
    Err(Error::Language("python".into()))
}
