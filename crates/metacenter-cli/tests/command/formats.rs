//! Files in each format, as people save them.
