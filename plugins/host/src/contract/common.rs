//! What the adapters of all versions have in common.
//!
//! Each version has generated types of its own, which no trait joins, so these are macros. They
//! expect the adapter's modules `wit`, `facts`, `policy`, `terms`, `process`, `tree` and `language`.

/// Defines `link`, and the `Adapter` that it starts.
macro_rules! link_and_start {
    () => {
        struct Adapter(language::Guest);

        pub(super) fn link(component: &wasmtime::component::Component) -> Result<super::Linked> {
            use wasmtime::component::{HasSelf, Linker};
            let mut linker = Linker::new(component.engine());
            wit::Plugin::add_to_linker::<State, HasSelf<State>>(&mut linker, |state| state)?;
            let linked = wit::PluginPre::new(linker.instantiate_pre(component)?)?;
            Ok(Box::new(move |store| {
                let exports = linked.instantiate(&mut *store)?.ctxgraph_plugin_language().clone();
                // A guest sets itself up in its first call, and no file should pay for that.
                exports.call_name(store)?;
                Ok(Box::new(Adapter(exports)))
            }))
        }

        impl process::Host for State {
            fn abort(&mut self, message: String) -> Result<()> {
                Err($crate::fault::Fault::Crash($crate::fault::quoted(&message)).into())
            }
        }

        impl facts::Host for State {}
        impl policy::Host for State {}
        impl terms::Host for State {}
    };
}

/// The methods of `Guest` that every version has. The adapter defines `lower_request`.
macro_rules! guest_methods {
    () => {
        fn manifest(&self, store: &mut Store<State>) -> Result<$crate::manifest::Manifest> {
            Ok($crate::manifest::Manifest {
                name: self.0.call_name(&mut *store)?,
                version: $crate::fault::quoted(&self.0.call_version(&mut *store)?),
                extensions: self.0.call_extensions(&mut *store)?.lift(),
                interpreters: self.interpreters(store)?,
                template_extensions: self.template_extensions(store)?,
            })
        }

        fn policy(&self, store: &mut Store<State>) -> Result<Policy> {
            Ok(self.0.call_get_policy(store)?.lift())
        }

        fn prelude(&self, store: &mut Store<State>) -> Result<Vec<Prelude>> {
            Ok(self.0.call_get_prelude(store)?.lift())
        }

        fn extract(
            &self,
            store: &mut Store<State>,
            path: &str,
            text: &str,
        ) -> Result<super::Answer<Facts>> {
            Ok(self.0.call_extract(store, path, text)?.map(Lift::lift))
        }

        fn locate(
            &self,
            store: &mut Store<State>,
            requests: &[ModuleRequest<'_>],
        ) -> Result<super::Answer<Vec<Located>>> {
            let requests: Vec<_> = requests.iter().map(lower_request).collect();
            Ok(self.0.call_locate(store, &requests)?.map(Lift::lift))
        }

        fn packages(
            &self,
            store: &mut Store<State>,
            paths: &[&str],
        ) -> Result<super::Answer<Vec<Option<String>>>> {
            let paths: Vec<String> = paths.iter().map(|&path| path.into()).collect();
            self.0.call_packages(store, &paths)
        }
    };
}

/// The methods of `tree::Host` that every version has.
macro_rules! tree_methods {
    () => {
        fn is_file(&mut self, path: String) -> Result<bool> {
            self.has_file(&path)
        }

        fn is_folder(&mut self, path: String) -> Result<bool> {
            self.has_folder(&path)
        }

        fn files_named(&mut self, name: String) -> Result<Vec<String>> {
            self.find_named(&name)
        }

        fn read(&mut self, path: String) -> Result<Option<String>> {
            self.read_file(&path, |tree| tree.read(&path))
        }
    };
}

pub(super) use {guest_methods, link_and_start, tree_methods};
