//! What the notices are made from.

/// The packages that one cargo command builds: the default members, if there are none.
#[derive(Clone, Copy)]
pub struct Build<'a> {
    pub packages: &'a [&'a str],
    pub target: &'a str,
}

/// A crate or an npm package.
pub struct Library {
    /// With its version.
    pub name: String,
    /// As its manifest gives it.
    pub licence: String,
    /// Its authors and its repository, where known.
    pub origin: Vec<String>,
    pub texts: Vec<String>,
}
