//! The hook protocol, in the one form that both agents obey.
