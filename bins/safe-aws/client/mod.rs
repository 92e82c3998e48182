//! The catalogue-driven AWS client.
