<?xml version="1.0" encoding="utf-8"?>
<!-- What Qt's own French catalogue lacks or words badly. After a change: pyside6-lrelease resources/qt_fr.ts -->
<TS version="2.1" language="fr">
<context>
  <name>QFileDialog</name>
  <message><source>&amp;Look in:</source><translation>&amp;Dossier&#160;:</translation></message>
  <message><source>Files of &amp;type:</source><translation>&amp;Type de fichier&#160;:</translation></message>
</context>
<context>
  <name>QAbstractFileIconProvider</name>
  <message><source>Folder</source><translation>Dossier</translation></message>
  <message><source>File Folder</source><translation>Dossier</translation></message>
</context>
<context>
  <name>QUndoStack</name>
  <message><source>Undo %1</source><translation>Annuler «&#160;%1&#160;»</translation></message>
  <message><source>Redo %1</source><translation>Rétablir «&#160;%1&#160;»</translation></message>
</context>
</TS>
