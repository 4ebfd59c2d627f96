// A scratch folder, and programs that are run in it as a script would run them.
#pragma once

#include <QDir>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QProcess>
#include <QTemporaryDir>
#include <QTest>

namespace muster::tests {

struct Finished {
    int status = -1;
    QString out;
    QString err;

    QJsonValue operator[](const char* key) const {
        return QJsonDocument::fromJson(out.toUtf8()).object().value(key);
    }
};

class Workspace {
public:
    Workspace() { qputenv("MUSTER_CACHE", path("cache").toUtf8()); }

    QString path(const QString& name) const { return QDir(folder_.path()).filePath(name); }

    void write(const QString& name, const QByteArray& bytes) const {
        QFileInfo(path(name)).dir().mkpath(".");
        QFile file(path(name));
        QVERIFY(file.open(QFile::WriteOnly));
        file.write(bytes);
    }

    /// Empty if there is no such file.
    QByteArray read(const QString& name) const {
        QFile file(path(name));
        return file.open(QFile::ReadOnly) ? file.readAll() : QByteArray();
    }

    QJsonDocument readJson(const QString& name) const { return QJsonDocument::fromJson(read(name)); }

    /// Double quotes in `command` keep a word whole.
    void start(QProcess& process, const QString& command) const {
        process.setWorkingDirectory(folder_.path());
        process.startCommand(command);
    }

    Finished run(const QString& command) const {
        QProcess process;
        start(process, command);
        if (!process.waitForFinished(-1) || process.exitStatus() != QProcess::NormalExit) {
            return {-1, {}, command + ": " + process.errorString()};
        }
        return {process.exitCode(), process.readAllStandardOutput(), process.readAllStandardError()};
    }

    Finished muster(const QString& arguments) const { return run("\"" MUSTER_PROGRAM "\" " + arguments); }

private:
    QTemporaryDir folder_;
};

} // namespace muster::tests

/// Fails the test, with all that the program printed, unless it exited with `expected`.
#define VERIFY_EXIT(finished, expected)                                                                      \
    do {                                                                                                     \
        const muster::tests::Finished& program = (finished);                                                 \
        QVERIFY2(program.status == (expected),                                                               \
                 qPrintable(QString("status %1\n%2%3").arg(program.status).arg(program.out, program.err)));  \
    } while (false)

#define VERIFY_HAS(text, part) QVERIFY2(QString(text).contains(part), qPrintable(QString(text)))
