//! Picks the lines of a log that explain its failure.
