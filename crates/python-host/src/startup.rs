//! Makes the [`Runtime`].

use std::cell::RefCell;
use std::rc::Rc;

use rustc_hash::FxHashMap;
use rustpython_vm::VirtualMachine;

use crate::classes::Classes;
use crate::runtime::{Language, Library, Modules, Runtime};
use crate::{api, builtins, modules, tags, views};

/// Python frames, on top of which the engine has its own limit.
const RECURSION_LIMIT: usize = 64;

impl Runtime {
    pub fn new(library: &[String], vm: &VirtualMachine) -> Rc<Self> {
        vm.recursion_limit.set(RECURSION_LIMIT);
        let mut classes = Classes { vm, made: FxHashMap::default() };
        api::define(&mut classes);
        tags::define(&mut classes);
        views::define(&mut classes);
        modules::define(&mut classes);
        for class in card_api::classes() {
            classes.complete(class);
        }
        for (holder, members) in card_api::CONSTANTS {
            classes.add(holder, &[], |class| {
                for (name, value) in *members {
                    class.add((name, vm.ctx.new_int(*value).into()));
                }
            });
        }
        let classes = classes.made;
        let runtime = Rc::new(Self {
            language: Language::new(vm),
            library: Library::new(library),
            modules: Modules::new(vm),
            builtin_classes: RefCell::default(),
            spare_part_list: vm
                .ctx
                .new_base_object(classes["list"].clone(), Some(vm.ctx.new_dict())),
            classes,
        });
        builtins::install(&runtime, vm);
        runtime
    }
}
