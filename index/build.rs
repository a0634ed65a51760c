fn main() -> std::io::Result<()> {
    ctxgraph_source_hash::emit()
}
