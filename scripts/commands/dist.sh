# ./dev dist                 Make build/dist/cxxtract-VERSION-linux-x86_64.zip, which needs no Clang
make_archive
echo "Wrote $ARCHIVE ($(du -m "$ARCHIVE" | cut -f1) MiB)"
