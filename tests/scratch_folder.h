// A folder for one test's files, which is removed with them.
#pragma once

#include "core/base/files.h"

#include <QFileInfo>
#include <QTemporaryDir>

namespace muster::tests {

class ScratchFolder {
public:
    std::filesystem::path path(QAnyStringView name) const {
        return QFileInfo(folder_.filePath(name.toString())).filesystemFilePath();
    }

    std::filesystem::path write(QAnyStringView name, QByteArrayView bytes) const {
        writeFile(path(name), {bytes.begin(), bytes.end()});
        return path(name);
    }

private:
    QTemporaryDir folder_;
};

} // namespace muster::tests
