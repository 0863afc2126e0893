//! The names of the parameters of generated public methods.
//!
//! A parameter whose name is that of a constant or unit struct in scope would be a pattern. These
//! functions are imported over any such item of the user's, and a parameter may hide a function.

pub fn baton() {}
pub fn cx() {}
pub fn deserializer() {}
pub fn dt() {}
pub fn event() {}
pub fn formatter() {}
pub fn machines() {}
pub fn name() {}
pub fn serializer() {}
pub fn state() {}
pub fn targets() {}
pub fn visit() {}
