//! The title: the hero's portrait between two bouncing words.

use super::portrait;
use crate::pictures::canvas::Canvas;
use crate::pictures::lettering::{Style, plated, word};

pub(super) fn logo() -> Canvas {
    let crema = Style { height: 32, pen: 9, face: "wffftt", side: 'b' };
    let gold = Style { face: "yyYYOO", side: 'W', ..crema };
    let logo = Canvas::new(236, 62)
        .with(&word("BEAN", &[4, 1, 3, 0], &crema), 0, 11)
        .with(&word("RUN", &[0, 3, 1], &gold), 152, 12)
        .with(&portrait::standing(), 109, 0);
    plated(&logo, 'e', 'f')
}
