//! Each macro takes declarations as they were released, and compiles only while they hold.

/// Each field can be read, with its type.
macro_rules! open_structs {
    ($($name:ident { $($field:ident: $type:ty),* })*) => {$($(
        const _: fn($name) = |it| {
            let _: &$type = &it.$field;
        };
    )*)*};
}

/// The struct can be written out, so it has gained no field.
macro_rules! closed_structs {
    ($($name:ident { $($field:ident: $type:ty),* })*) => {$(
        const _: fn($($type),*) -> $name = |$($field),*| $name { $($field),* };
    )*};
}

/// Each case can be made, from values of its types.
macro_rules! open_enums {
    ($($name:ident {
        $($case:ident $(($($item:ty),*))? $({ $($field:ident: $type:ty),* })?),*
    })*) => {$($(
        const _: fn() -> $name = || {
            fn any<T>() -> T {
                unreachable!("this is only compiled")
            }
            $name::$case $(($(any::<$item>()),*))? $({ $($field: any::<$type>()),* })?
        };
    )*)*};
}

/// A `match` on these cases is still complete.
macro_rules! closed_enums {
    ($($name:ident { $($case:ident $(($($item:ty),*))?),* })*) => {$(
        open_enums! { $name { $($case $(($($item),*))?),* } }
        const _: fn($name) = |it| match it { $($name::$case { .. } => {})* };
    )*};
}

macro_rules! implements {
    ($($type:ty: $($bound:path),*;)*) => {$($(
        const _: () = {
            fn holds<T: $bound>() {}
            let _ = holds::<$type>;
        };
    )*)*};
}

macro_rules! constants {
    ($($($name:ident)::+: $type:ty;)*) => {$(const _: $type = $($name)::+;)*};
}

/// Each function can be called with these types, and gives that one. `it` is the receiver.
macro_rules! functions {
    ($($($word:ident)+ $(::$method:ident)?($($argument:ident: $type:ty),*) $(-> $result:ty)?;)*) => {$(
        function! { $($word)+ $(::$method)?($($argument: $type),*) $(-> $result)? }
    )*};
}

macro_rules! function {
    (const fn $($name:ident)::+($($argument:ident: $type:ty),*) -> $result:ty) => {
        const _: () = {
            const fn call($($argument: $type),*) -> $result {
                $($name)::+($($argument),*)
            }
        };
    };
    (fn $($name:ident)::+($($argument:ident: $type:ty),*) $(-> $result:ty)?) => {
        const _: () = {
            #[allow(unused_lifetimes, clippy::extra_unused_lifetimes, clippy::needless_lifetimes)]
            fn call<'a>($($argument: $type),*) $(-> $result)? {
                $($name)::+($($argument),*)
            }
        };
    };
}
