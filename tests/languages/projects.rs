//! An author's first hour in each language.
