<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-retina-project">
    <comment>Retina project</comment>
    <comment xml:lang="fr">Projet Retina</comment>
    <icon name="retina"/>
    <glob pattern="*.retina"/>
  </mime-type>
</mime-info>
