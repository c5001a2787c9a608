//! Asking a question.
