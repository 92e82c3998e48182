//! The last test verdict, and the working tree that it covers.
