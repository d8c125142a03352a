import { PLACE_TYPES, placeTypeNamed } from './place-types.js';
import { choicesSetting, listSetting, numberSetting, textSetting } from './spec.js';

export const GENERAL_SETTINGS = {
  db: textSetting('path', 'data/toponyms.sqlite', 'the gazetteer database'),
  territory: listSetting('name', 'divisions that this gazetteer is about; places outside are set aside'),
  territoryTypes: choicesSetting(
    'type',
    'types of place that this gazetteer is about; others are set aside',
    PLACE_TYPES,
    placeTypeNamed,
  ),
  reviewer: textSetting('name', null, 'who decisions and imports are logged under (default: the system user)'),
  lexicons: textSetting('folder', null, 'a folder of word lists that extend those in data/lexicons'),
  taggerModel: textSetting('path', null, 'a place-name model to use instead of the shipped one'),
  filterModel: textSetting('path', null, 'a trained page filter, as a second relevance stage'),
  readerModel: textSetting('path', null, 'a trained page reader, whose fields become claims'),
};

export const RELEVANCE_SETTINGS = {
  titleWeight: numberSetting(0.6, { min: 0, max: 1 }, "the title's weight in a page's relevance"),
  bodyWeight: numberSetting(0.4, { min: 0, max: 1 }, "the body's weight in a page's relevance"),
  nameWeight: numberSetting(0.6, { min: 0.01, max: 1 }, "the weight that the name's words share"),
  termWeight: numberSetting(0.4, { min: 0, max: 1 }, "the spatial term's weight"),
  threshold: numberSetting(0.25, { min: 0, max: 1 }, 'the relevance below which a page is dropped'),
};
